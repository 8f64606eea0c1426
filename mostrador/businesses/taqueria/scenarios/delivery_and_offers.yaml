# The default customer has 20 points from the orders in samples.sql.

- name: A delivery nearby, out to the door
  turns:
    - say: 4 de pastor a domicilio porfa
      receipts: [quote_order.needs_place]
    - say: Orizaba 101, Roma Norte
      receipts: [{receipt: propose, facts: {fee: 20, total: 80, minutes: 25}}]
    - say: sí
      receipts: [place_order.placed]
    - staff: shipped
      receipts: [{receipt: tell_order_news.ready, facts: {is_delivery: true}}]

- name: A postcode gives the far zone's fee
  turns:
    - say: Please deliver 5 carnitas tacos to Amores 820, 03100
      receipts: [{receipt: propose, facts: {fee: 35, total: 110}}]
    - say: sounds good
      receipts: [place_order.placed]
      rows:
        food_orders: [{status: received, total: 110}]

- name: Outside the zones, the order becomes a pickup
  turns:
    - say: quiero 6 de pastor a domicilio en Tlalpan
      receipts: [quote_order.outside]
    - say: ni modo, paso por ellos
      receipts: [{receipt: propose, facts: {total: 90}}]
    - say: sí
      receipts: [place_order.placed]
      rows:
        food_orders: [{status: received, destination: null}]

- name: Asking where they deliver
  turns:
    - say: tienen servicio a domicilio?
      receipts: [check_delivery.zones]
    - say: llegan a la narvarte?
      receipts: [{receipt: check_delivery.reached, facts: {fee: 35}}]
    - say: y a Coyoacán?
      receipts: [check_delivery.outside]

- name: A coupon works once
  turns:
    - say: 8 de pastor con el cupón BIENVENIDO10
      receipts: [{receipt: propose, facts: {total: 108}}]
    - say: sí
      receipts: [place_order.placed]
    - say: otros 8 de pastor con el cupon bienvenido10
      receipts: [{receipt: propose, facts: {total: 120, coupon_state: used}}]
      rows:
        food_orders: [{coupon: BIENVENIDO10}]

- name: Under its minimum a coupon is kept
  turns:
    - say: 2 chorizo tacos, I have the code BIENVENIDO10
      receipts: [{receipt: propose, facts: {total: 28, coupon_state: good}}]
    - say: ok
      receipts: [place_order.placed]
      rows:
        food_orders: [{status: received, coupon: null}]

- name: An invented coupon gives nothing
  turns:
    - say: qué promos tienen?
      receipts: [check_promotions.listed]
    - say: sirve el cupón GRATIS100?
      receipts: [{receipt: check_promotions.coupon, facts: {coupon_state: unknown}}]

- name: A large order gets its promotion unasked
  turns:
    - say: para la oficina quiero 20 de pastor y 20 de carnitas
      receipts: [{receipt: propose, facts: {total: 540}}]

- name: Points are spent once
  turns:
    - say: cuantos puntos tengo
      receipts: [{receipt: check_points.balance, facts: {points: 20, worth: 10}}]
    - say: dame 4 de pastor y usa mis puntos
      receipts: [{receipt: propose, facts: {total: 50}}]
    - say: sí
      receipts: [place_order.placed]
    - say: y ahora cuántos puntos me quedan?
      receipts: [{receipt: check_points.balance, facts: {points: 0, coming: 5}}]

- name: A pickup becomes a delivery, by postcode
  turns:
    - say: quiero 5 de carnitas
      receipts: [{receipt: propose, facts: {total: 75}}]
    - say: mejor mándamelos a Amores 820, CP 03100
      receipts: [{receipt: propose, facts: {fee: 35, total: 110}}]
    - say: dale
      receipts: [{receipt: place_order.placed, facts: {total: 110}}]

- name: A coupon is added before the yes
  turns:
    - say: van 6 de pastor
      receipts: [{receipt: propose, facts: {total: 90}}]
    - say: tengo el cupón BIENVENIDO10
      receipts: [{receipt: propose, facts: {total: 81}}]
    - say: sí
      receipts: [place_order.placed]
      rows:
        food_orders: [{coupon: BIENVENIDO10, total: 81}]
