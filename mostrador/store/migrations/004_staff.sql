CREATE TABLE staff (
  id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name          text NOT NULL,        -- as it is recorded beside each decision
  login         text NOT NULL UNIQUE, -- the name without case or accents
  password_hash text NOT NULL
);

CREATE TABLE staff_sessions (
  token_hash text PRIMARY KEY,
  staff_id   bigint NOT NULL REFERENCES staff ON DELETE CASCADE,
  expires_at timestamptz NOT NULL
);

CREATE TABLE login_attempts (
  source   text PRIMARY KEY, -- a digest of a login, an address or both
  attempts integer NOT NULL DEFAULT 1,
  since    timestamptz NOT NULL DEFAULT now()
);
