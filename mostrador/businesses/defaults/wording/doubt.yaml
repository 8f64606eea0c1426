# The built-in decider, torn between two readings of a message, offers both.

ask:
  which:
    es: >-
      Para no equivocarme: ¿quieres (1) {{ say("doubt.option", label=options[0]) }}
      o (2) {{ say("doubt.option", label=options[1]) }}?
    en: >-
      So that I get it right: would you like (1) {{ say("doubt.option", label=options[0]) }}
      or (2) {{ say("doubt.option", label=options[1]) }}?

doubt:
  option:
    es: >-
      {% set key = label.removeprefix("answer.").partition(".")[0] %}{% set name = key | word("reading") -%}
      {% if name == key %}ayuda con «{{ key.replace("_", " ") }}»{% else %}{{ name }}{% endif %}
    en: >-
      {% set key = label.removeprefix("answer.").partition(".")[0] %}{% set name = key | word("reading") -%}
      {% if name == key %}help with "{{ key.replace("_", " ") }}"{% else %}{{ name }}{% endif %}

# By tool or topic. A business names its own under `wording.reading`.
reading:
  lookup_order: {es: saber cómo va un pedido, en: to know the status of an order}
  list_orders: {es: ver tus pedidos, en: to see your orders}
  create_replacement_request: {es: pedir un reemplazo, en: to ask for a replacement}
  cancel_order: {es: cancelar un pedido, en: to cancel an order}
  hand_off: {es: hablar con una persona, en: to talk to a person}
  place_order: {es: hacer un pedido, en: to place an order}
  file_complaint: {es: poner una queja, en: to make a complaint}
  check_menu: {es: ver el menú, en: to see the menu}
  check_hours: {es: saber el horario, en: to know our hours}
  check_promotions: {es: conocer las promociones, en: to hear about our offers}
  check_points: {es: ver tus puntos, en: to see your points}
  check_delivery: {es: saber del servicio a domicilio, en: to know about delivery}
  replacement_policy: {es: conocer la política de cambios, en: to know our replacement policy}
  cancellation_policy: {es: conocer la política de cancelación, en: to know our cancellation policy}
  shipping: {es: saber cómo son los envíos, en: to know how we ship}
  payment: {es: conocer las formas de pago, en: to know how to pay}
  invoice: {es: una factura, en: an invoice}
  hours: {es: saber el horario, en: to know our hours}
  location: {es: saber dónde estamos, en: to know where we are}
  seating: {es: saber de las mesas y el local, en: to know about seating}
