"""The `mostrador` command. A command's module loads only when it runs, so help is instant."""

import gc
import sys

from cyclopts import App, Group

from mostrador.domain.errors import MostradorError

COMMANDS = {
    "Try it": {
        "demo": ("demo:demo", "Play the scenarios on a throwaway stack, with their evidence."),
        "up": ("up:up", "Run the whole stack in the foreground."),
        "status": ("up:status", "Show the running stack's addresses; with --json, its key."),
        "chat": ("talk:chat", "Talk to the agent as a customer."),
        "send": ("talk:send", "Send one message and print its reply."),
    },
    "Make it yours": {
        "init": ("init:init", "Write a business folder to edit."),
        "check": ("check:check", "Validate the business file and try each connection."),
        "orders": ("orders:app", "Import orders from a CSV or XLSX file."),
        "decide": ("decide:decide", "Show what the decider would do with each line of input."),
        "eval": ("evaluate:evaluate", "Grade a decider on the business's scenarios."),
        "token": ("token:token", "Sign a token for one customer, for web chat or MCP."),
        "google": ("google:app", "Give Mostrador access to Gmail and Sheets."),
    },
    "Run it": {
        "approvals": ("approvals:app", "List, approve and deny what waits for staff."),
        "staff": ("staff:app", "Manage console logins; pause and resume the agent."),
        "report": ("report:report", "Sales, complaints and money given away."),
        "audit": ("audit:audit", "Hold every reply against histories, rows and mails."),
        "customer": ("customer:app", "Export or erase what is kept about one customer."),
        "backup": ("backup:backup", "Save the embedded stack's data to a file."),
        "restore": ("backup:restore", "Fill an empty home from a backup."),
    },
}


def app_for(arguments: list[str]) -> App:
    app = App(
        name="mostrador",
        help="A customer-support agent that acts on your real systems and can prove it.",
        help_format="markdown" if arguments[1:] else "plaintext",  # Markdown is slow to load.
    )
    for title, commands in COMMANDS.items():
        group = Group.create_ordered(title)
        for name, (target, summary) in commands.items():
            # A summary would stand in for the command's own help, with its options and example.
            shown = None if [name] == arguments[:1] else summary
            app.command(f"mostrador.cli.{target}", name=name, help=shown, group=group)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    gc.set_threshold(50_000)  # Most of a command's time is imports, which leave no garbage.
    try:
        app_for(arguments)(arguments)
    except MostradorError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # Spares a last collection of every module on the way out.
