-- Workflows whose rows are erased, until Temporal has deleted their runs too.
CREATE TABLE erased_workflows (
  workflow_id text PRIMARY KEY,
  erased_at   timestamptz NOT NULL DEFAULT now(),
  check_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX erased_workflows_due ON erased_workflows (check_at);

-- Effects that outlive their receipts.
ALTER TABLE complaints ALTER call_key DROP NOT NULL;
ALTER TABLE coupons ALTER call_key DROP NOT NULL;
CREATE INDEX requests_by_call ON replacement_requests (call_key);
CREATE INDEX cancellations_by_call ON cancellations (call_key);
CREATE INDEX food_orders_by_call ON food_orders (call_key);
CREATE INDEX complaints_by_call ON complaints (call_key);
CREATE INDEX coupons_by_call ON coupons (call_key);
CREATE INDEX deliveries_by_call ON deliveries (call_key) WHERE call_key IS NOT NULL;

CREATE INDEX conversations_held ON conversations (held_until) WHERE held_until IS NOT NULL;
