CREATE TABLE approvals (
  id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  subject         text NOT NULL, -- the same customer asking for the same thing
  conversation_id text NOT NULL REFERENCES conversations ON DELETE CASCADE,
  tool            text NOT NULL,
  arguments       jsonb NOT NULL,
  facts           jsonb NOT NULL,
  state           text NOT NULL DEFAULT 'pending'
                  CHECK (state IN ('pending', 'approved', 'denied', 'expired')),
  decided_by      text,
  note            text,
  call_key        text NOT NULL,
  created_at      timestamptz NOT NULL DEFAULT now(),
  remind_at       timestamptz NOT NULL,
  expires_at      timestamptz NOT NULL,
  decided_at      timestamptz
);
CREATE UNIQUE INDEX one_pending_approval ON approvals (subject) WHERE state = 'pending';
CREATE INDEX approvals_by_conversation ON approvals (conversation_id);

CREATE TABLE cases (
  id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  conversation_id text NOT NULL REFERENCES conversations ON DELETE CASCADE,
  reason          text NOT NULL,
  call_key        text NOT NULL,
  created_at      timestamptz NOT NULL DEFAULT now(),
  closed_by       text,
  closed_at       timestamptz
);
CREATE UNIQUE INDEX one_open_case ON cases (conversation_id) WHERE closed_at IS NULL;
CREATE INDEX cases_by_conversation ON cases (conversation_id);
