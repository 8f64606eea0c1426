- name: 1. An order is read back, and stock moves after the yes
  turns:
    - say: Hola, quiero 3 tacos de pastor y 2 quesadillas
      receipts: [{receipt: propose, facts: {total: 95, minutes: 15}}]
      rows: {stock: []}
      mails: {}
    - say: Sí
      receipts: [place_order.placed]
      rows:
        food_orders: [{status: received, total: 95}]
        stock: [{item: taco_pastor, quantity: 197}, {item: quesadilla_queso, quantity: 78}]

- name: 2. A dish that is sold out
  turns:
    - say: ¿Tienen tacos de barbacoa disponibles?
      receipts:
        - receipt: check_menu.sold_out
          arguments: {item: taco_barbacoa}
          facts: {alternatives: [{price: 15}, {price: 15}, {price: 16}, {price: 14}]}

- name: 3. Two faults, one ticket and one remedy
  turns:
    - say: Mi pedido llegó frío y tardó mucho
      receipts: [file_complaint.remedied]
      rows:
        complaints: [{order_id: 1000, kinds: [cold_food, late_delivery], for_a_person: null}]
        food_orders: [{remake_of: 1000, total: 0}]
      mails: {equipo@donacarmen.example: 1}

- name: 4. Sunday's hours
  turns:
    - say: ¿A qué hora abren los domingos?
      receipts: [{receipt: check_hours.weekday, arguments: {day: sunday}}]

- name: 5. An order goes through the kitchen
  turns:
    - say: Me das 2 de carnitas sin cebolla y una jamaica
      receipts: [{receipt: propose, facts: {total: 48}}]
    - say: Sí, por favor
      receipts: [place_order.placed]
      rows:
        food_orders: [{status: received, total: 48}]
    - staff: preparing
      rows:
        food_orders: [{status: preparing, total: 48}]
    - staff: ready
      receipts: [tell_order_news.ready]
      rows:
        food_orders: [{status: ready, total: 48}]
