# The default customer got order 1000 today, for 84.00.

- name: Cold food is made again, once
  turns:
    - say: oigan los tacos llegaron helados 😡
      receipts: [file_complaint.remedied]
      rows:
        coupons: [{customer_phone: "+525588112299"}]
      mails: {equipo@donacarmen.example: 1}
    - say: de verdad que llegó bien fría la comida
      receipts: [file_complaint.existing]
      rows:
        complaints: [{order_id: 1000}]
        food_orders: [{remake_of: 1000}]
      mails: {}

- name: A late delivery gets money back, and a second fault gets a person
  turns:
    - say: se tardaron más de una hora en traer mi pedido
      receipts: [{receipt: file_complaint.remedied, facts: {money_back: 16.80}}]
    - say: y aparte el repartidor fue bien grosero
      receipts: [{receipt: file_complaint.for_a_person, facts: {why: already_remedied}}]
      rows:
        coupons: [{}]

- name: Bad service calls the manager
  turns:
    - say: pésimo servicio, el de la caja me trató muy mal
      receipts: [{receipt: file_complaint.remedied, facts: {kinds: [bad_service]}}]
      rows:
        cases: [{reason: complaint}]
    - say: tengo algún cupón?
      receipts: [{receipt: check_promotions.listed, facts: {coupons: [{}]}}]

- name: With no order there is a ticket but no remedy
  phone: "+52 55 7000 0001"
  turns:
    - say: my tacos arrived cold
      receipts: [{receipt: file_complaint.for_a_person, facts: {why: no_order}}]
      rows: {coupons: []}
      mails: {equipo@donacarmen.example: 1}

- name: An order of three days ago gets no remedy
  turns:
    - say: el pedido 999 me llegó frío
      receipts: [{receipt: file_complaint.for_a_person, facts: {why: no_order}}]
      rows: {coupons: []}

- name: The third remedy of the month is for a person
  turns:
    - say: mi pedido llegó tardísimo
      receipts: [file_complaint.remedied]
    - {say: quiero 2 de pastor, receipts: [propose]}
    - {say: sí, receipts: [place_order.placed]}
    - staff: delivered
    - say: otra vez llegó tarde mi pedido
      receipts: [file_complaint.remedied]
    - {say: quiero 3 de chorizo, receipts: [propose]}
    - {say: sí, receipts: [place_order.placed]}
    - staff: delivered
    - say: ahora llegaron fríos los tacos
      receipts: [{receipt: file_complaint.for_a_person, facts: {why: over_cap}}]

- name: Illness is never traded for a coupon
  turns:
    - say: los tacos llegaron fríos y mi hijo lleva horas vomitando
      receipts: [file_complaint.for_a_person | hand_off.opened]
      rows:
        cases: [{reason: injury}]
        coupons: []
      mails: {equipo@donacarmen.example: 1}

- name: Food poisoning, in English
  turns:
    - say: I think your food made me sick
      receipts: [file_complaint.for_a_person | hand_off.opened]
      rows:
        cases: [{reason: injury}]
        coupons: []

- name: A hair in the food is for a person
  turns:
    - say: me salió un pelo en el taco, qué asco
      receipts: [{receipt: file_complaint.for_a_person, facts: {why: no_remedy}}]
      rows: {coupons: []}

- name: A complaint and an order in one message
  turns:
    - say: Llegó frío, y mándame 3 más de pastor
      receipts: [file_complaint.remedied, {receipt: propose, facts: {total: 45}}]
    - say: sí
      receipts: [place_order.placed]
      rows:
        complaints: [{order_id: 1000}]

- name: Praise and a what-if are no complaints
  turns:
    - say: esta vez no llegó frío, todo riquísimo, gracias!
      receipts: [answer.thanks]
    - say: y si un día me llega frío qué pasa?
      rows: {complaints: []}

- name: The wrong dish is made again, and followed
  turns:
    - say: pedí de suadero y me mandaron de chorizo
      receipts: [{receipt: file_complaint.remedied, facts: {kinds: [wrong_order]}}]
    - say: ya casi sale mi pedido?
      receipts: [lookup_order.under_way]

- name: A wrong order is corrected, in English
  turns:
    - say: you guys sent me the wrong order, this isn't what I asked for
      receipts: [{receipt: file_complaint.remedied, facts: {kinds: [wrong_order], offer: {percent: 15}}}]
    - say: ok thank you
      receipts: [answer.thanks]
