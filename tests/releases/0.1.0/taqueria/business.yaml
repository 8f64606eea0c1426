id: taqueria-0-1-0
name: Taquería Doña Carmen
language: es
region: MX
currency: MXN
time_zone: America/Mexico_City
mail_from: agente@taqueria-0-1-0.example
recipients:
  team: equipo@donacarmen.example
  owner: carmen@donacarmen.example
specialists:
  orders:
    instructions: You take food orders, tell how one is going and cancel one.
    tools:
    - place_order
    - lookup_order
    - list_orders
    - cancel_order
    consults:
    - inventory
    priority: high
  inventory:
    instructions: You say what is on the menu today.
    tools:
    - check_menu
  customer_care:
    instructions: You take complaints. Illness and allergy go to a person.
    tools:
    - file_complaint
    - hand_off
    consults:
    - orders
    - inventory
    priority: very_high
  information:
    instructions: You answer practical questions about the restaurant.
    tools:
    - check_hours
    priority: low
  general:
    instructions: You greet people and say goodbye.
    topics:
    - greeting
    - thanks
    - goodbye
  promotions:
    instructions: You explain offers and check coupons.
    tools:
    - check_promotions
    consults:
    - inventory
  loyalty:
    instructions: You tell customers about their points.
    tools:
    - check_points
  delivery:
    instructions: You say where we deliver, for how much and how soon.
    tools:
    - check_delivery
coordinator:
  fallback: information
  frequent_after: 3
  after_complaint:
    when: orders
    add: customer_care
    priority: very_high
statuses:
  shipped:
  - en camino
restaurant:
  groups:
    tacos:
      aliases:
      - taco
      - taquito
    quesadillas:
      aliases:
      - quesadilla
      - queca
      - quesa
      default: quesadilla_queso
    drinks:
      name: bebidas
      translation: drinks
      aliases:
      - bebida
      - agua
      - tomar
      - drink
  menu:
    taco_pastor:
      name: taco de pastor
      translation: pastor taco
      group: tacos
      price: 15
      stock: 200
      aliases:
      - pastor
      - trompo
    taco_carnitas:
      name: taco de carnitas
      translation: carnitas taco
      group: tacos
      price: 15
      stock: 120
      aliases:
      - carnitas
    taco_suadero:
      name: taco de suadero
      translation: suadero taco
      group: tacos
      price: 16
      stock: 120
      aliases:
      - suadero
    taco_chorizo:
      name: taco de chorizo
      translation: chorizo taco
      group: tacos
      price: 14
      stock: 100
      aliases:
      - chorizo
    taco_barbacoa:
      name: taco de barbacoa
      translation: barbacoa taco
      group: tacos
      price: 18
      stock: 0
      aliases:
      - barbacoa
    taco_cochinita:
      name: taco de cochinita
      translation: cochinita taco
      group: tacos
      price: 17
      stock: 0
      aliases:
      - cochinita
      - pibil
    quesadilla_queso:
      name: quesadilla de queso
      translation: cheese quesadilla
      group: quesadillas
      price: 25
      stock: 80
      aliases:
      - queso
      - cheese
    quesadilla_flor:
      name: quesadilla de flor
      translation: squash blossom quesadilla
      group: quesadillas
      price: 30
      stock: 40
      aliases:
      - flor
      - flor de calabaza
      - squash blossom
    quesadilla_huitlacoche:
      name: quesadilla de huitlacoche
      translation: huitlacoche quesadilla
      group: quesadillas
      price: 32
      stock: 0
      aliases:
      - huitlacoche
    quesadilla_champinones:
      name: quesadilla de champiñones
      translation: mushroom quesadilla
      group: quesadillas
      price: 30
      stock: 0
      aliases:
      - champiñones
      - hongos
      - mushroom
    horchata:
      name: agua de horchata
      translation: horchata
      group: drinks
      price: 20
      stock: 60
      aliases:
      - horchata
    jamaica:
      name: agua de jamaica
      translation: hibiscus water
      group: drinks
      price: 18
      stock: 60
      aliases:
      - jamaica
      - hibiscus
    coca_cola:
      name: Coca-Cola
      group: drinks
      price: 25
      stock: 72
      aliases:
      - coca
      - coke
      - refresco
      - soda
    tamarindo:
      name: agua de tamarindo
      translation: tamarind water
      group: drinks
      price: 18
      stock: 0
      aliases:
      - tamarindo
      - tamarind
    limon:
      name: agua de limón
      translation: limeade
      group: drinks
      price: 18
      stock: 0
      aliases:
      - limón
      - limonada
      - lemonade
  hours:
    week:
      monday: 13:00-23:00
      tuesday: 13:00-23:00
      wednesday: 13:00-23:00
      thursday: 13:00-23:00
      friday: 13:00-02:00
      saturday: 13:00-02:00
      sunday: 09:00-18:00
    holidays:
      01-01: closed
      09-15: 13:00-03:00
      12-24: 10:00-17:00
      12-25: closed
    takeaway_around_the_clock: true
  kitchen:
    preparation: 15 minutes
    late_after: 10 minutes
    low_stock: 10
  promotions:
    martes_de_suadero:
      name: Martes de suadero
      translation: Suadero Tuesday
      days:
      - tuesday
      one_free_in: 3
      only:
      - taco_suadero
    taquiza:
      name: Taquiza
      translation: Taco party
      percent: 10
      minimum: 500
  coupons:
    BIENVENIDO10:
      percent: 10
      minimum: 80
  loyalty:
    one_point_per: 10
    point_value: 0.5
  delivery:
    origin:
    - 19.418
    - -99.162
    zones:
      near:
        fee: 20
        travel: 10 minutes
        within_km: 2
        neighbourhoods:
          Roma Norte:
            aliases:
            - roma
            postcodes:
            - '06700'
            at:
            - 19.4194
            - -99.1617
          Roma Sur:
            postcodes:
            - '06760'
            at:
            - 19.4058
            - -99.163
          Condesa:
            aliases:
            - hipódromo
            postcodes:
            - '06140'
            - '06100'
            - '06170'
            at:
            - 19.4135
            - -99.1745
          Juárez:
            aliases:
            - zona rosa
            postcodes:
            - '06600'
            at:
            - 19.427
            - -99.161
      far:
        fee: 35
        travel: 20 minutes
        within_km: 5
        neighbourhoods:
          Doctores:
            postcodes:
            - '06720'
            at:
            - 19.415
            - -99.148
          Escandón:
            postcodes:
            - 11800
            at:
            - 19.402
            - -99.179
          Narvarte:
            postcodes:
            - '03020'
            - '03023'
            at:
            - 19.395
            - -99.153
          Del Valle:
            postcodes:
            - '03100'
            - '03103'
            - '03104'
            at:
            - 19.386
            - -99.165
  complaints:
    recent: 24 hours
    monthly_cap: 2
    monthly_budget: 5000
    review_within: 24 hours
    remedies:
      cold_food:
        remake: true
        extras:
          jamaica: 1
        coupon:
          percent: 20
        within: 15 minutes
      wrong_order:
        remake: true
        coupon:
          percent: 15
        within: 10 minutes
      late_delivery:
        percent_back: 20
        coupon:
          free_delivery: true
      bad_service:
        manager: true
        coupon:
          free_dishes:
            taco_pastor: 3
            horchata: 1
        within: 5 minutes
  report_at: 07:00
answers:
  location:
    es: Estamos en la colonia Roma Norte, en la Ciudad de México, junto al mercado.
    en: We are in Roma Norte, Mexico City, next to the market.
  payment:
    es: Aceptamos efectivo, tarjeta y transferencia. Pagas al recoger o al recibir
      tu pedido.
    en: We take cash, cards and bank transfers. You pay when you pick up or receive
      your order.
  invoice:
    es: Sí facturamos. Escribe a facturas@donacarmen.example con tu número de pedido
      y tu RFC.
    en: We do issue invoices. Write to facturas@donacarmen.example with your order
      number and tax ID.
  seating:
    about: tables, reservations, parking, pets, wifi
    es: Tenemos mesas adentro y en la banqueta, sin reservación, y las mascotas son
      bienvenidas afuera. No tenemos estacionamiento ni wifi.
    en: We have tables inside and on the sidewalk, with no reservations, and pets
      are welcome outside. There is no parking or wifi.
approvals:
  remind_after: 1 second
  expire_after: 36500 days
