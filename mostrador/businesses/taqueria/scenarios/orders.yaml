# Taking an order. Nobody orders suadero here, since its price depends on the weekday.

- name: Quantities in words, and a repeated yes
  turns:
    - say: q onda, me das cinco de pastor y una coca porfa
      receipts: [{receipt: propose, facts: {total: 100}}]
    - say: sip
      receipts: [place_order.placed]
    - say: sí
      receipts: [acknowledge]
      rows:
        food_orders: [{status: received}]
        stock: [{item: taco_pastor, quantity: 195}, {item: coca_cola, quantity: 71}]

- name: An order in English, through to its points
  phone: "+52 55 7000 0001"
  turns:
    - say: Hi! Can I get four carnitas tacos and a horchata?
      receipts: [{receipt: propose, facts: {total: 80}}]
    - say: yes please
      receipts: [place_order.placed]
    - say: is my order ready yet?
      receipts: [lookup_order.under_way]
    - staff: ready
      receipts: [tell_order_news.ready]
    - staff: delivered
    - say: how many points do I have
      receipts: [{receipt: check_points.balance, facts: {points: 8}}]

- name: A note stays with its dish
  turns:
    - say: 3 de pastor sin cebolla y 2 de chorizo
      receipts:
        - receipt: propose
          arguments:
            items: [{item: taco_pastor, quantity: 3, note: sin cebolla}, {item: taco_chorizo, quantity: 2, note: null}]
    - say: así está bien
      receipts: [{receipt: place_order.placed, facts: {total: 73}}]

- name: Wanting to order, then saying what
  turns:
    - say: buenas noches, quiero hacer un pedido
      receipts: [ask.items]
    - say: media docena de carnitas y 2 aguas de jamaica
      receipts: [{receipt: propose, facts: {total: 126}}]

- name: A quantity is corrected before the yes
  turns:
    - say: ponme 3 de pastor y una horchata
      receipts: [{receipt: propose, facts: {total: 65}}]
    - say: no, mejor que sean 5 de pastor
      receipts: [{receipt: propose, facts: {total: 95}}]
    - say: ándale, sí
      receipts: [place_order.placed]
      rows:
        food_orders: [{status: received, total: 95}]

- name: One dish is added and another taken off
  turns:
    - say: 2 pastor tacos and a coke please
      receipts: [{receipt: propose, facts: {total: 55}}]
    - say: add a cheese quesadilla
      receipts: [{receipt: propose, facts: {total: 80}}]
    - say: actually, remove the coke
      receipts: [{receipt: propose, facts: {total: 55}}]
    - say: "yes"
      receipts: [place_order.placed]
      rows:
        stock: [{item: taco_pastor, quantity: 198}, {item: quesadilla_queso, quantity: 79}]

- name: A yes with an addition is read back again
  turns:
    - say: quiero 4 de chorizo
      receipts: [{receipt: propose, facts: {total: 56}}]
    - say: sí, y también una jamaica
      receipts: [{receipt: propose, facts: {total: 74}}]
      rows: {stock: []}

- name: A question in the middle of a confirmation
  turns:
    - say: dos quecas de flor xfa
      receipts: [{receipt: propose, facts: {total: 60}}]
    - say: aceptan tarjeta?
      receipts: [answer.payment]
      rows: {stock: []}
    - say: va, confirmo
      receipts: [{receipt: place_order.placed, facts: {total: 60}}]

- name: What is sold out gives way to something else
  turns:
    - say: quiero 4 de cochinita
      receipts: [quote_order.sold_out]
    - say: bueno, entonces 4 de carnitas
      receipts: [{receipt: propose, arguments: {items: [{item: taco_carnitas, quantity: 4}]}}]
    - say: si
      receipts: [{receipt: place_order.placed, facts: {total: 60}}]

- name: Part of an order is sold out
  turns:
    - say: me das 2 de pastor y un agua de tamarindo
      receipts: [{receipt: propose, facts: {total: 30, short: [{left: 0}]}}]
    - say: ok
      receipts: [{receipt: place_order.placed, facts: {total: 30}}]

- name: The last of a dish is sold, and the owner is told
  turns:
    - say: necesito 45 quesadillas de flor para una fiesta
      receipts: [{receipt: propose, facts: {short: [{left: 40}], total: 1080}}]
    - say: sí, está bien
      receipts: [place_order.placed]
      rows:
        stock: [{item: quesadilla_flor, quantity: 0}]
      mails: {carmen@donacarmen.example: 1}
    - say: todavía hay de flor?
      receipts: [check_menu.sold_out]

- name: What they do not want is not ordered
  turns:
    - say: hoy no quiero de pastor, dame 3 de chorizo
      receipts: [{receipt: propose, arguments: {items: [{item: taco_chorizo, quantity: 3}]}}]
    - say: "no"
      receipts: [acknowledge.declined]
      rows: {stock: []}

- name: An allergy in an order calls a person
  turns:
    - say: quiero 3 de pastor sin piña, soy alérgica
      receipts: [{receipt: propose, facts: {total: 45}}]
    - say: sí
      receipts: [place_order.placed]
      rows:
        cases: [{reason: allergy}]
      mails: {equipo@donacarmen.example: 1}

- name: Cancelling before the kitchen begins returns the stock
  turns:
    - say: 6 de pastor para recoger
      receipts: [propose]
    - say: sí
      receipts: [place_order.placed]
    - say: uy no, cancela mi pedido porfa
      receipts: [{receipt: propose, arguments: {tool: cancel_order}}]
    - say: sí
      receipts: [cancel_order.withdrawn]
      rows:
        food_orders: [{status: cancelled, total: 90}]
        stock: [{item: taco_pastor, quantity: 200}]

- name: Cancelling after it has begun is for a person
  turns:
    - say: I'd like 3 chorizo tacos
      receipts: [propose]
    - say: yep
      receipts: [place_order.placed]
    - staff: preparing
    - say: sorry, I need to cancel my order
      receipts: [{receipt: propose, arguments: {tool: cancel_order}}]
    - say: "yes"
      receipts: [cancel_order.begun]
      rows:
        food_orders: [{status: preparing}]
      mails: {equipo@donacarmen.example: 1}

- name: Someone else's order stays hidden
  phone: "+52 55 7000 0001"
  turns:
    - say: cómo va el pedido 1000? es de mi primo
      receipts: [lookup_order.not_found]
    - say: cancela el 1000
      receipts: [lookup_order.not_found]
      mails: {}

- name: '"Olvídalo" drops the read-back'
  turns:
    - say: 2 quesadillas y 2 cocas
      receipts: [{receipt: propose, facts: {total: 100}}]
    - say: olvidalo
      receipts: [acknowledge.declined]
      rows: {stock: []}

- name: A dish is swapped, and a note added
  turns:
    - say: dame 4 de pastor
      receipts: [propose]
    - say: cámbialos por de carnitas
      receipts: [{receipt: propose, arguments: {items: [{item: taco_carnitas, quantity: 4}]}}]
    - say: sin cilantro porfa
      receipts: [{receipt: propose, arguments: {items: [{item: taco_carnitas, quantity: 4, note: sin cilantro}]}}]

- name: '"Olvídalo" orders nothing, nor does a later yes'
  turns:
    - say: mándame 10 de pastor
      receipts: [propose | quote_order.needs_place]
    - say: olvídalo, ya comí
      receipts: [acknowledge.declined]
    - say: sí
      receipts: [acknowledge]
      rows: {stock: []}
