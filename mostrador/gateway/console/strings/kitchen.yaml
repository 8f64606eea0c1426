board:
  no_restaurant: {es: Este negocio no es un restaurante., en: This business is not a restaurant.}
  received: {es: Recibidos, en: Received}
  preparing: {es: En preparación, en: Preparing}
  ready: {es: Listos, en: Ready}
  shipped: {es: En camino, en: On the way}
  none: {es: Ninguno, en: None}
  to_preparing: {es: Empezar, en: Start}
  to_ready: {es: Está listo, en: It's ready}
  to_shipped: {es: Ya salió, en: It has left}
  to_delivered: {es: Entregado, en: Delivered}
  to_cancelled: {es: Cancelar pedido, en: Cancel order}
  more: {es: Más, en: More}
  late: {es: Tarde, en: Late}
  remake: {es: "Reposición del #{{ order_id }}", en: "Remake of #{{ order_id }}"}
  pickup: {es: Para recoger, en: Pickup}
  delivery: {es: A domicilio, en: Delivery}
  no_street: {es: Sin número, en: No number}
  route: {es: Próxima ruta, en: Next route}
  moved:
    es: "{{ 'Sin cambio: el' if not moved else 'El' }} pedido #{{ order_id }} {{ status | word('status') }}{% if not moved and moved_by %} ({{ moved_by }}){% endif %}."
    en: "{{ 'No change: order' if not moved else 'Order' }} #{{ order_id }} {{ status | word('status') }}{% if not moved and moved_by %} ({{ moved_by }}){% endif %}."
dishes:
  price: {es: Precio, en: Price}
  stock: {es: Quedan, en: In stock}
  name: {es: "Nombre, en singular", en: "Name, in the singular"}
  group: {es: Grupo, en: Group}
  aliases: {es: "Cómo más le dicen los clientes, con comas", en: "What else customers call it, with commas"}
  save: {es: Guardar, en: Save}
  ran_out: {es: Se acabó, en: Ran out}
  is_back: {es: Ya hay, en: It's back}
  is_out: {es: Agotado, en: Sold out}
  is_low: {es: Queda poco, en: Running low}
  filed: {es: "En el archivo: {{ price | money }}", en: "In the file: {{ price | money }}"}
  add: {es: Agregar un platillo, en: Add a dish}
  saved: {es: "Guardado: {{ name }}.", en: "Saved: {{ name }}."}
  added: {es: "Ya se puede pedir: {{ name }}.", en: "It can be ordered now: {{ name }}."}
  taken: {es: "El menú ya tiene «{{ name }}».", en: 'The menu already has "{{ name }}".'}
analyst:
  title: {es: Reporte, en: Report}
  period: {es: "{{ 'Hoy' if days == 1 else days ~ ' días' }}", en: "{{ 'Today' if days == 1 else days ~ ' days' }}"}
  first: {es: Desde, en: From}
  last: {es: Hasta, en: To}
  show: {es: Ver, en: Show}
  sales: {es: Ventas, en: Sales}
  orders: {es: Pedidos, en: Orders}
  given_away: {es: Regalado, en: Given away}
  complaints: {es: Quejas, en: Complaints}
  days: {es: Pedidos y ventas por día, en: Orders and sales by day}
  best_sellers: {es: "Por producto, antes de descuentos", en: "By item, before discounts"}
  nothing: {es: Nada en estos días., en: Nothing on these days.}
# Names for a restaurant's receipts and deliveries, wherever the console shows them.
tool:
  tell_order_news: {es: Avisar del pedido, en: Send news of an order}
  alert_staff: {es: Alertar al personal, en: Alert staff}
  mail_report: {es: Enviar el reporte diario, en: Mail the daily report}
term:
  quoted: {es: cotizado, en: quoted}
  sold_out: {es: agotado, en: sold out}
  available: {es: disponible, en: available}
  closed: {es: cerrado, en: closed}
  changed: {es: cambió al confirmar, en: changed at the yes}
  needs_place: {es: falta la dirección, en: needs an address}
  outside: {es: fuera de zona, en: outside the zones}
  reached: {es: dentro de zona, en: inside a zone}
  zones: {es: zonas, en: zones}
  balance: {es: saldo, en: balance}
  week: {es: la semana, en: the week}
  weekday: {es: un día, en: one day}
  under_way: {es: en curso, en: under way}
  ready: {es: listo, en: ready}
  withdrawn: {es: cancelado por el cliente, en: cancelled by the customer}
  begun: {es: ya empezado, en: already begun}
  remedied: {es: con remedio, en: remedied}
  for_a_person: {es: para una persona, en: for a person}
  extended: {es: se sumó a la anterior, en: added to the earlier one}
  pickup_only: {es: solo para recoger, en: pickup only}
  areas: {es: colonias, en: areas}
  coupon: {es: cupón, en: coupon}
  date: {es: una fecha, en: one date}
  nothing: {es: nada, en: nothing}
