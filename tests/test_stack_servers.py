"""The embedded servers and their backups, on the real programs."""

import asyncio
import os
import socket
import sys
from email.message import EmailMessage
from zipfile import ZipFile

import aiosmtplib
import asyncpg
import httpx2
import psutil
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.client import Client

from mostrador.cli.stack import binaries
from mostrador.cli.stack.archive import MARK, pack, unpack
from mostrador.cli.stack.home import Home, write_variables
from mostrador.cli.stack.ports import Ports
from mostrador.cli.stack.process import Process
from mostrador.cli.stack.servers import Servers
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.settings import Settings, read_variables

OUTSIDE = {
    "MOSTRADOR_DATABASE_URL": "postgresql://db.invalid/shop",
    "TEMPORAL_ADDRESS": "temporal.invalid:7233",
    "MOSTRADOR_SMTP_URL": "smtp://mail.invalid",
}


def settings_in(home, **variables):
    return Settings.of({**variables, "PATH": os.environ["PATH"]}).changed(home=home, port=0)


async def query(settings, sql):
    connection = await asyncpg.connect(settings.database_url)
    try:
        return await connection.fetchval(sql)
    finally:
        await connection.close()


async def temporal_of(settings):
    return await Client.connect(settings.environment["TEMPORAL_ADDRESS"])


async def leave_traces(settings):
    await query(settings, "CREATE TABLE notes AS SELECT 'año' AS note")
    await (await temporal_of(settings)).start_workflow("Note", id="note", task_queue="notes")
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "a@example.com", "b@example.com", "Note"
    await aiosmtplib.send(mail, hostname="127.0.0.1", port=httpx2.URL(settings.smtp_url).port)


async def assert_traces(settings):
    assert await query(settings, "SELECT upper(note) FROM notes") == "AÑO"
    run = await (await temporal_of(settings)).get_workflow_handle("note").describe()
    assert run.workflow_type == "Note"
    async with httpx2.AsyncClient(trust_env=False) as web:
        mailbox = (await web.get(f"{settings.mailbox_url}/api/v1/messages")).json()
    assert [mail["Subject"] for mail in mailbox["messages"]] == ["Note"]


async def eventually(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
async def running(tmp_path_factory):
    async with Servers(settings_in(tmp_path_factory.mktemp("home"))) as servers:
        settings = await servers.settings_for("my-shop")
        await leave_traces(settings)
        yield servers, settings


async def test_every_server_comes_back_from_sigkill_with_its_data(running):
    servers, settings = running
    for process in servers.processes.values():
        parent = psutil.Process(process.pid)
        tree = [parent, *parent.children()]
        await process.kill()
        assert all(map(has_ended, tree))
        await process.start()
    await assert_traces(settings)


async def test_postgres_comes_back_when_only_its_first_process_was_killed(running):
    servers, settings = running
    postgres = servers.processes["postgres"]
    psutil.Process(postgres.pid).kill()
    await eventually(lambda: postgres.pid is None)
    await postgres.start()
    await assert_traces(settings)


async def test_each_business_has_its_own_database(running):
    other = await running[0].settings_for("other")
    assert await query(other, "SELECT to_regclass('notes')") is None


async def test_the_database_wants_its_password_and_servers_listen_on_loopback_only(running):
    servers, settings = running
    with pytest.raises(asyncpg.InvalidPasswordError):
        await asyncpg.connect(settings.database_url, password="wrong")
    assert await query(settings, "SHOW listen_addresses") == "127.0.0.1"
    sockets = [
        connection
        for name in ("temporal", "mailpit")
        for connection in psutil.Process(servers.processes[name].pid).net_connections()
        if connection.status == psutil.CONN_LISTEN
    ]
    assert {connection.laddr.ip for connection in sockets} == {"127.0.0.1"}
    assert servers.home.secrets_file.stat().st_mode & 0o777 == 0o600
    assert servers.home.folder.stat().st_mode & 0o777 == 0o700


async def test_histories_are_kept_for_thirty_days(running):
    service = (await temporal_of(running[1])).workflow_service
    found = await service.describe_namespace(DescribeNamespaceRequest(namespace="default"))
    assert found.config.workflow_execution_retention_ttl.ToTimedelta().days == 30


async def test_a_home_runs_one_stack_at_a_time(running):
    with pytest.raises(BadInput, match="already running"):
        await Servers(running[1]).__aenter__()
    await assert_traces(running[1])


async def test_a_backup_restores_rows_histories_mail_and_keys_running_or_stopped(running, tmp_path):
    servers, original = running
    await pack(settings_in(servers.home.folder), tmp_path / "running.zip")
    assert (tmp_path / "running.zip").stat().st_mode & 0o777 == 0o600
    await unpack(tmp_path / "running.zip", settings_in(tmp_path / "stopped"))
    await pack(settings_in(tmp_path / "stopped"), tmp_path / "stopped.zip")
    await unpack(tmp_path / "stopped.zip", settings_in(tmp_path / "last"))

    async with Servers(settings_in(tmp_path / "last")) as restored:
        settings = await restored.settings_for("my-shop")
        await assert_traces(settings)
    assert (settings.api_key, settings.secret_key) == (original.api_key, original.secret_key)


async def test_neither_backup_nor_restore_overwrites(tmp_path):
    settings, file = settings_in(tmp_path / "home", **OUTSIDE), tmp_path / "backup.zip"
    with pytest.raises(BadInput, match="nothing to back up"):
        await pack(settings, file)
    async with Servers(settings):
        await pack(settings, file)
    with pytest.raises(BadInput, match="already exists"):
        await pack(settings, file)
    with pytest.raises(BadInput, match="already holds data"):
        await unpack(file, settings)


@pytest.mark.parametrize(
    ("mark", "member", "damage", "complaint"),
    [
        (b"", "secrets.env", bytes, "not made by"),
        (MARK, "../outside.env", bytes, "not made by"),
        (MARK, "secrets.env", lambda whole: whole[:40], "damaged"),
        (MARK, "secrets.env", lambda whole: whole.replace(b"A=content", b"A=CONTENT"), "damaged"),
        (MARK, "0.dump", bytes, "Could not load a database"),
    ],
)
async def test_a_bad_archive_is_refused_and_leaves_no_data(
    tmp_path, mark, member, damage, complaint
):
    file, home = tmp_path / "bad.zip", tmp_path / "home"
    with ZipFile(file, "w") as archive:
        archive.comment = mark
        archive.writestr(member, "A=content")
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises((BadInput, Unavailable), match=complaint):
        await unpack(file, settings_in(home))
    assert {path.name for path in home.iterdir()} <= {"stack.lock"}


async def test_an_address_replaces_its_server_and_a_given_key_wins(tmp_path):
    async with Servers(settings_in(tmp_path, **OUTSIDE, MOSTRADOR_API_KEY="mine")) as servers:
        settings = await servers.settings_for("shop")
    assert not servers.processes
    assert OUTSIDE.items() <= settings.environment.items()
    assert settings.api_key == "mine"
    assert settings.secret_key


async def test_a_server_that_cannot_start_shows_its_log_and_the_others_stop(tmp_path):
    servers = Servers(settings_in(tmp_path, MOSTRADOR_DATABASE_URL="postgresql://db.invalid/shop"))
    servers.home.temporal.parent.mkdir()
    servers.home.temporal.write_text("This is no database. " * 100)
    with pytest.raises(Unavailable, match=r"(?s)temporal process stopped.*not a database"):
        await servers.__aenter__()
    assert [process.pid for process in servers.processes.values()] == [None, None]
    assert not servers.home.is_claimed()


async def test_a_cancelled_start_leaves_nothing_running(tmp_path):
    servers = Servers(settings_in(tmp_path))
    starting = asyncio.create_task(servers.__aenter__())
    await eventually(lambda: any(process.pid for process in servers.processes.values()))
    starting.cancel()
    with pytest.raises(asyncio.CancelledError):
        await starting
    assert [process.pid for process in servers.processes.values()] == [None] * 3


async def test_a_child_that_ignores_the_request_to_stop_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr("mostrador.cli.stack.process.STOP_SECONDS", 0.1)
    script = "import signal; signal.signal(15, signal.SIG_IGN); print('deaf'); signal.pause()"
    process = Process("deaf", [sys.executable, "-uc", script], {}, tmp_path / "deaf.log")
    await process.start()
    await eventually(process.log.read_text)
    await process.stop()
    assert process.pid is None


async def test_without_a_network_the_first_start_says_so_and_later_ones_work(tmp_path, monkeypatch):
    programs = await binaries.installed(Settings().cache)
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        monkeypatch.setattr(binaries, "CHANNEL", f"http://127.0.0.1:{refusing.getsockname()[1]}/c")
        with pytest.raises(Unavailable, match="needs the internet"):
            await binaries.installed(tmp_path)
        assert await binaries.installed(Settings().cache) == programs


def test_a_home_keeps_its_port_unless_it_is_busy(tmp_path):
    def chosen():
        with Ports(settings_in(tmp_path)) as ports:
            return ports.choose("temporal_ui")

    first = chosen()
    assert chosen() == first
    with socket.create_server(("127.0.0.1", first)):
        assert chosen() != first


def test_a_port_that_another_stack_chose_is_busy_before_it_listens(tmp_path):
    with Ports(settings_in(tmp_path)) as one, Ports(settings_in(tmp_path)) as other:
        port = one.choose("gateway")
        with pytest.raises(BadInput, match=f"port {port}"):
            other.demand(port, "127.0.0.1")


@hypothesis_settings(derandomize=True, max_examples=50, deadline=None)
@given(value=st.text(st.sampled_from("a ñ'\"\\$#={}\n"), min_size=1))
def test_published_variables_read_back_as_written(tmp_path_factory, value):
    file = Home(tmp_path_factory.mktemp("variables")).stack_file
    write_variables(file, {"FIRST": value, "SECOND": "2"})
    assert read_variables(file) == {"FIRST": value, "SECOND": "2"}
