-- A WhatsApp user is found by phone or by user id, since a message may carry only one of them.
CREATE INDEX whatsapp_chats_by_phone ON conversations (phone) WHERE channel = 'whatsapp';
CREATE INDEX whatsapp_chats_by_user ON conversations ((address ->> 'user_id'))
  WHERE channel = 'whatsapp';

-- A customer's file. The row is also the order to download it.
CREATE TABLE attachments (
  message_id bigint PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  media_id   text NOT NULL,
  mime_type  text,
  content    bytea,
  error      text,                      -- why the last try failed
  try_at     timestamptz DEFAULT now(), -- null once it is kept or given up
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX attachments_due ON attachments (try_at) WHERE try_at IS NOT NULL;

-- What WhatsApp reported of a delivery. One that staff sent again has several external ids.
CREATE TABLE delivery_statuses (
  delivery_id bigint NOT NULL REFERENCES deliveries ON DELETE CASCADE,
  external_id text NOT NULL,
  status      text NOT NULL,
  reported_at timestamptz NOT NULL,
  PRIMARY KEY (delivery_id, external_id, status)
);

-- This hour's messages from web visitors who are not logged in.
CREATE TABLE visitor_traffic (
  hour     timestamptz NOT NULL,
  source   text NOT NULL, -- a keyed hash of the network address
  messages integer NOT NULL,
  PRIMARY KEY (hour, source)
);
