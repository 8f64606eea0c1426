# Repair, negation, what-ifs and two requests at once.

- name: The order's number comes in a second message
  turns:
    - say: hola buenas tardes
      receipts: [answer.greeting]
    - say: me llegó roto mi pedido, quiero otro
      receipts: [ask.order_id]
    - say: es el 4521
      receipts: [{receipt: create_replacement_request.approved, arguments: {order_id: 4521}}]
    - say: mil gracias 🙏
      receipts: [answer.thanks]
      mails: {}

- name: A mistyped number is corrected
  turns:
    - say: el pedido 4512 llegó dañado, necesito reemplazo
      receipts: [lookup_order.not_found]
    - say: perdón, era 4521
      receipts: [{receipt: create_replacement_request.approved, arguments: {order_id: 4521}}]
      rows:
        replacement_requests: [{order_id: 4521}]

- name: The product stands in for the number
  turns:
    - say: quiero cambiar algo que me llegó defectuoso
      receipts: [ask.order_id]
    - say: el de la licuadora
      receipts: [{receipt: propose, arguments: {tool: create_replacement_request, order_id: 4521}}]
      rows: {replacement_requests: []}
    - say: simón
      receipts: [create_replacement_request.approved]

- name: '"El último" is the newest order'
  orders:
    - {order_id: 7001, status: preparing, bought_days_ago: 2, product: batidora}
  turns:
    - say: quiero cancelar un pedido
      receipts: [ask.order_id]
    - say: el último
      receipts: [{receipt: propose, arguments: {tool: cancel_order, order_id: 4524}}]
    - say: sí
      receipts: [cancel_order.pending_approval]

- name: A question in the middle of a confirmation
  turns:
    - say: cancela el pedido de la cafetera
      receipts: [{receipt: propose, arguments: {tool: cancel_order, order_id: 4524}}]
    - say: oye y aceptan transferencia?
      receipts: [answer.payment]
      rows: {approvals: []}
    - say: va, sí
      receipts: [cancel_order.pending_approval]

- name: A correction in the middle of a confirmation
  turns:
    - say: my last order arrived broken, I need a replacement
      receipts: [{receipt: propose, arguments: {tool: create_replacement_request, order_id: 4524}}]
    - say: no, I meant 4521
      receipts: [{receipt: propose | create_replacement_request.approved, arguments: {order_id: 4521}}]
    - say: yes
      receipts: [create_replacement_request.approved | acknowledge]
      rows:
        replacement_requests: [{}, {order_id: 4521, decision: approved}]

- name: '"Olvídalo" withdraws the request, and a later yes does nothing'
  turns:
    - say: ya no quiero la cafetera, cancélala
      receipts: [{receipt: propose, arguments: {tool: cancel_order}}]
    - say: olvídalo
      receipts: [acknowledge.declined]
    - say: sí
      receipts: [acknowledge]
      rows: {approvals: []}

- name: Two misses in a row go to a person
  turns:
    - say: asdf qwer zxcv
      receipts: [ask.clarify | answer.unsupported]
    - say: lo del coso ese pues
      receipts: [{receipt: hand_off.opened, arguments: {reason: not_understood}}]
      mails: {soporte@tutienda.example: 1}

- name: '"No lo canceles" cancels nothing'
  turns:
    - say: no canceles el 4524, nomás dime cuándo llega
      receipts: [{receipt: lookup_order.found, arguments: {order_id: 4524}}]
    - say: I don't need a replacement for 4521, it works fine now. thanks!
      receipts: [answer.thanks | acknowledge | lookup_order.found]
      rows: {approvals: [], replacement_requests: []}

- name: A what-if gets the policy
  turns:
    - say: y si el 4522 me llega roto, lo puedo cambiar?
      receipts: [answer.replacement_policy]
    - say: what happens if I want to cancel an order later on?
      receipts: [answer.cancellation_policy]
      rows: {approvals: [], replacement_requests: []}

- name: A replacement and a status in one message
  turns:
    - say: el 4521 llegó roto, quiero reemplazo, y de paso dime dónde viene el 4522
      receipts:
        - {receipt: create_replacement_request.approved, arguments: {order_id: 4521}}
        - {receipt: lookup_order.found, arguments: {order_id: 4522}}
      rows:
        replacement_requests: [{}]

- name: A cancellation and a question in one message
  turns:
    - say: Please cancel order 4524. Also, how do I get an invoice?
      receipts: [cancel_order.pending_approval, answer.invoice]

- name: From the list of orders to one of them
  turns:
    - say: q pedidos tengo?
      receipts: [list_orders.listed]
    - say: y el tostador cuándo llega
      receipts: [{receipt: lookup_order.found, arguments: {order_id: 4522}}]
    - say: sale, bye
      receipts: [answer.goodbye]

- name: Questions before buying
  phone: "+52 55 7000 0001"
  turns:
    - say: hacen envios a merida?
      receipts: [answer.shipping]
    - say: se puede pagar en el oxxo
      receipts: [answer.payment]
    - say: cuanto tiempo tengo de garantia
      receipts: [answer.replacement_policy]
      mails: {}

- name: A threat to cancel is no cancellation
  turns:
    - say: si el 4524 no llega el viernes lo voy a cancelar eh
      receipts: [lookup_order.found | answer.cancellation_policy]
    - say: don't cancel 4524, I just want to know where it is
      receipts: [lookup_order.found]
      rows: {approvals: []}
