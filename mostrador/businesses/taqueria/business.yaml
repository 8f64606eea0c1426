id: taqueria
name: Taquería Doña Carmen
language: es
region: MX
currency: MXN
time_zone: America/Mexico_City

mail_from: agente@donacarmen.example
recipients:
  team: equipo@donacarmen.example
  owner: carmen@donacarmen.example

specialists:
  orders:
    instructions: You take food orders and tell how one is going.
    tools: [place_order, lookup_order, list_orders]
    consults: [inventory]
    priority: high
  inventory:
    instructions: You say what is on the menu today.
    tools: [check_menu]
  customer_care:
    instructions: You take complaints. Illness and allergy go to a person.
    tools: [file_complaint, hand_off]
    consults: [orders, inventory]
    priority: very_high
  information:
    instructions: You answer practical questions about the restaurant.
    tools: [check_hours]
    priority: low
  general:
    instructions: You greet people and say goodbye.
    topics: [greeting, thanks, goodbye]
  promotions:
    instructions: You explain offers and check coupons.
    tools: [check_promotions]
    consults: [inventory]
  loyalty:
    instructions: You tell customers about their points.
    tools: [check_points]
  delivery:
    instructions: You say where we deliver, for how much and how soon.
    tools: [check_delivery]

coordinator:
  fallback: information
  frequent_after: 3
  after_complaint: {when: orders, add: customer_care, priority: very_high}

restaurant:
  groups:
    tacos: {aliases: [taco, taquito]}
    quesadillas: {aliases: [quesadilla, queca, quesa], default: quesadilla_queso}
    drinks: {aliases: [bebida, agua, tomar, drink]}
  menu:
    taco_pastor: {name: taco de pastor, group: tacos, price: 15, stock: 200, aliases: [pastor, trompo]}
    taco_carnitas: {name: taco de carnitas, group: tacos, price: 15, stock: 120, aliases: [carnitas]}
    taco_suadero: {name: taco de suadero, group: tacos, price: 16, stock: 120, aliases: [suadero]}
    taco_chorizo: {name: taco de chorizo, group: tacos, price: 14, stock: 100, aliases: [chorizo]}
    taco_barbacoa: {name: taco de barbacoa, group: tacos, price: 18, stock: 0, aliases: [barbacoa]}
    taco_cochinita: {name: taco de cochinita, group: tacos, price: 17, stock: 0, aliases: [cochinita, pibil]}
    quesadilla_queso: {name: quesadilla de queso, group: quesadillas, price: 25, stock: 80, aliases: [queso, cheese]}
    quesadilla_flor: {name: quesadilla de flor, group: quesadillas, price: 30, stock: 40, aliases: [flor, flor de calabaza, squash blossom]}
    quesadilla_huitlacoche: {name: quesadilla de huitlacoche, group: quesadillas, price: 32, stock: 0, aliases: [huitlacoche]}
    quesadilla_champinones: {name: quesadilla de champiñones, group: quesadillas, price: 30, stock: 0, aliases: [champiñones, hongos, mushroom]}
    horchata: {name: agua de horchata, group: drinks, price: 20, stock: 60, aliases: [horchata]}
    jamaica: {name: agua de jamaica, group: drinks, price: 18, stock: 60, aliases: [jamaica, hibiscus]}
    coca_cola: {name: Coca-Cola, group: drinks, price: 25, stock: 72, aliases: [coca, coke, refresco, soda]}
    tamarindo: {name: agua de tamarindo, group: drinks, price: 18, stock: 0, aliases: [tamarindo, tamarind]}
    limon: {name: agua de limón, group: drinks, price: 18, stock: 0, aliases: [limón, limonada, lemonade]}

answers:
  location:
    es: Estamos en la colonia Roma Norte, en la Ciudad de México, junto al mercado.
    en: We are in Roma Norte, Mexico City, next to the market.
  payment:
    es: Aceptamos efectivo, tarjeta y transferencia. Pagas al recoger o al recibir tu pedido.
    en: We take cash, cards and bank transfers. You pay when you pick up or receive your order.
  invoice:
    es: Sí facturamos. Escribe a facturas@donacarmen.example con tu número de pedido y tu RFC.
    en: We do issue invoices. Write to facturas@donacarmen.example with your order number and tax ID.
  seating:
    about: tables, reservations, parking, pets, wifi
    es: >-
      Tenemos mesas adentro y en la banqueta, sin reservación, y las mascotas son bienvenidas
      afuera. No tenemos estacionamiento ni wifi.
    en: >-
      We have tables inside and on the sidewalk, with no reservations, and pets are welcome
      outside. There is no parking or wifi.
