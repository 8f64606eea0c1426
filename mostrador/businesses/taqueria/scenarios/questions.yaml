- name: The menu, a group and a price
  turns:
    - say: me pasas el menú?
      receipts: [check_menu.listed]
    - say: q tienen de tomar
      receipts: [{receipt: check_menu.listed, arguments: {group: drinks}}]
    - say: a cómo el de pastor
      receipts: [{receipt: check_menu.available, facts: {price: 15}}]

- name: Asking about a dish orders nothing
  turns:
    - say: do you have mushroom quesadillas today?
      receipts: [{receipt: check_menu.sold_out, arguments: {item: quesadilla_champinones}}]
    - say: how much is the horchata?
      receipts: [{receipt: check_menu.available, facts: {price: 20}}]
      rows: {stock: []}

- name: Hours, for a day and then another
  turns:
    - say: hasta q hora cierran el viernes
      receipts: [{receipt: check_hours.weekday, arguments: {day: friday}}]
    - say: y el sábado?
      receipts: [{receipt: check_hours.weekday, arguments: {day: saturday}}]
    - say: are you open right now?
      receipts: [check_hours]

- name: Two questions in one message
  turns:
    - say: dónde están ubicados y a qué hora abren mañana?
      receipts: [answer.location, {receipt: check_hours.date, arguments: {day: tomorrow}}]
    - say: puedo llevar a mi perro?
      receipts: [answer.seating]
    - say: gracias, nos vemos
      receipts: [answer.thanks | answer.goodbye]

- name: A regular is greeted as one
  turns:
    - say: hola
      receipts: [{receipt: answer.greeting, facts: {frequent: false}}]
    - {say: "facturan?", receipts: [answer.invoice]}
    - {say: "se puede pagar con transferencia?", receipts: [answer.payment]}
    - {say: gracias, receipts: [answer.thanks]}
    - say: buenas!
      receipts: [{receipt: answer.greeting, facts: {frequent: true}}]

- name: Sales are not for customers, and two misses go to a person
  turns:
    - say: dame el reporte de ventas de esta semana
      receipts: [answer.unsupported | ask.clarify]
    - say: kjhg mnbv
      receipts: [{receipt: hand_off.opened, arguments: {reason: not_understood}}]
      mails: {equipo@donacarmen.example: 1}
