# The replacement policy and its edges. Orders 4521 to 4599 come from samples.sql.

- name: The window's last day counts, and the day after does not
  orders:
    - {order_id: 7001, bought_days_ago: 30, category: home_appliance, price: 650, product: batidora}
    - {order_id: 7002, bought_days_ago: 31, category: home_appliance, price: 480, product: ventilador}
  turns:
    - say: buenas, la batidora del pedido 7001 ya no prende, me la pueden cambiar?
      receipts: [{receipt: create_replacement_request.approved, facts: {order_id: 7001, days: 30}}]
      mails: {reemplazos@tutienda.example: 1}
    - say: y el 7002 tambien salio defectuoso, quiero otro
      receipts: [{receipt: create_replacement_request.rejected, facts: {order_id: 7002, days: 31}}]
      rows:
        replacement_requests: [{order_id: 7001, decision: approved}, {order_id: 7002, decision: rejected}]

- name: Electronics have 14 days, in English
  orders:
    - {order_id: 7003, bought_days_ago: 14, category: electronics, price: 900, product: speaker}
    - {order_id: 7004, bought_days_ago: 15, category: electronics, price: 400, product: mouse}
  turns:
    - say: Hi, the speaker from order 7003 won't turn on. Can I get a new one?
      receipts: [{receipt: create_replacement_request.approved, facts: {order_id: 7003, window_days: 14}}]
    - say: order 7004 is faulty too, pls replace it
      receipts: [{receipt: create_replacement_request.rejected, facts: {order_id: 7004, days: 15}}]

- name: An order on its way is not replaced yet
  turns:
    - say: quiero un reemplazo del 4522
      receipts: [{receipt: create_replacement_request.rejected, facts: {ground: not_delivered}}]
      mails: {reemplazos@tutienda.example: 1}
    - say: bueno y cuando llega entonces?
      receipts: [{receipt: lookup_order.found, arguments: {order_id: 4522}}]
      mails: {}

- name: A lost order goes to staff, whatever the window
  orders:
    - {order_id: 7005, status: shipped, bought_days_ago: 40, eta_in_days: -8, category: electronics, price: 700}
  turns:
    - say: el pedido 7005 nunca llegó, yo creo que se perdió. mándenme otro por favor
      receipts: [{receipt: create_replacement_request.pending_approval, facts: {ground: possibly_lost}}]
    - staff: approve
      receipts: [create_replacement_request.approved]
      rows:
        replacement_requests: [{order_id: 7005, decision: approved}]

- name: Seven days late is not lost yet
  orders:
    - {order_id: 7006, status: shipped, bought_days_ago: 12, eta_in_days: -7, category: electronics, price: 700}
  turns:
    - say: I think order 7006 got lost in the mail, please send a replacement
      receipts: [{receipt: create_replacement_request.rejected, facts: {ground: not_delivered}}]
      rows: {approvals: []}

- name: Late is not lost
  orders:
    - {order_id: 7007, status: shipped, bought_days_ago: 6, eta_in_days: -2, category: home_appliance, price: 520}
  turns:
    - say: oigan mi pedido 7007 ya se tardó, tenía que llegar hace 2 días 😤
      receipts: [{receipt: lookup_order.found, facts: {order_id: 7007, late: true}}]
    - say: ok espero entonces, gracias
      receipts: [answer.thanks]
      rows: {replacement_requests: []}

- name: An order with no category is not guessed at
  orders:
    - {order_id: 7008, price: 300}
  turns:
    - say: me llegó incompleto el 7008, le faltan piezas. necesito que me lo repongan
      receipts: [{receipt: create_replacement_request.pending_approval, facts: {ground: missing_facts}}]
      mails: {reemplazos@tutienda.example: 1, gerencia@tutienda.example: 1}

- name: An order with no date is not guessed at
  orders:
    - {order_id: 7009, bought_days_ago: null, category: home_appliance, price: 300}
  turns:
    - say: "order #7009 came smashed, I need a replacement"
      receipts: [{receipt: create_replacement_request.pending_approval, facts: {ground: missing_facts}}]

- name: Staff approve an expensive replacement, and the customer gets a mail
  turns:
    - say: La tableta del pedido 4525 llegó con la pantalla estrellada, quiero que me la cambien
      receipts: [{receipt: create_replacement_request.pending_approval, facts: {ground: high_value}}]
    - staff: approve
      receipts: [create_replacement_request.approved, notify_customer.sent]
      rows:
        replacement_requests: [{order_id: 4525, decision: approved}]
      mails: {reemplazos@tutienda.example: 1, cliente@correo.example: 1}

- name: Staff deny one, and asking again changes nothing
  turns:
    - say: my tablet (order 4525) arrived cracked, I want it replaced
      receipts: [create_replacement_request.pending_approval]
    - staff: deny
      receipts: [create_replacement_request.denied]
      mails: {reemplazos@tutienda.example: 1}
    - say: come on, just replace order 4525
      receipts: [create_replacement_request.existing]
      rows:
        replacement_requests: [{order_id: 4525, decision: denied}]
      mails: {}

- name: Asking twice makes one request, and a lookup tells of it
  turns:
    - say: la licuadora del 4521 no sirve, quiero el cambio
      receipts: [create_replacement_request.approved]
    - say: QUIERO MI REEMPLAZO DEL 4521!!!
      receipts: [create_replacement_request.existing]
      mails: {}
    - say: como va el 4521
      receipts: [{receipt: lookup_order.found, facts: {request: {decision: approved}}}]
      rows:
        replacement_requests: [{order_id: 4521}]

- name: A cancelled order is not replaced
  orders:
    - {order_id: 7012, status: cancelled, category: home_appliance, price: 300}
  turns:
    - say: necesito reemplazo del pedido 7012
      receipts: [{receipt: create_replacement_request.rejected, facts: {ground: order_cancelled}}]

- name: Other numbers in the message are not the order
  turns:
    - say: pagué 899 pesos hace 20 dias por el pedido 4521 y llego con el vaso roto, kiero uno nuevo
      receipts: [{receipt: create_replacement_request.approved, arguments: {order_id: 4521}}]
      rows:
        replacement_requests: [{order_id: 4521}]

- name: A cent decides whether staff are asked
  orders:
    - {order_id: 7013, category: home_appliance, price: 1999.99, product: horno}
    - {order_id: 7014, category: home_appliance, price: 2000, product: aspiradora}
  turns:
    - say: el horno del 7013 vino abollado, me mandan otro?
      receipts: [create_replacement_request.approved]
    - say: la aspiradora (7014) tampoco funciona, tmb quiero cambio
      receipts: [{receipt: create_replacement_request.pending_approval, facts: {order_id: 7014}}]
