# A food order, from its read-back to its end.

bill:
  lines:
    es: |
      {% for line in lines %}• {{ line.quantity }} {{ line.name }}{% if line.note %} ({{ line.note }}){% endif %}: {{ line.amount | money }}
      {% endfor %}{% if destination %}• {{ say("bill.delivery") }}: {{ fee | money }}
      {% endif %}{% for discount in discounts %}• {{ say("bill." ~ discount.source, name=discount.name) }}: -{{ discount.amount | money }}
      {% endfor %}Total: {{ total | money }}
  delivery: {es: Envío, en: Delivery}
  promotion: {es: "{{ name }}"}
  coupon: {es: "Cupón {{ name }}", en: "Coupon {{ name }}"}
  points:
    es: "{{ points_spent }} punto{{ 's' if points_spent != 1 }}"
    en: "{{ points_spent }} point{{ 's' if points_spent != 1 }}"
  when:
    es: >-
      {% if destination %}Llega a {{ destination.address or "tu ubicación" }}{% else %}Estará listo para
      recoger{% endif %} en unos {{ minutes }} minutos.
    en: >-
      {% if destination %}It will reach {{ destination.address or "your location" }}{% else %}It will be
      ready to pick up{% endif %} in about {{ minutes }} minutes.
  snags:
    es: |
      {% if short %}{{ say("food.shortage") }}
      {% endif %}{% if coupon_state %}{{ say("coupon." ~ coupon_state) }} {{ "En este pedido no aplica, así que lo conservas." if coupon_state == "good" else "El pedido va sin él." }}
      {% endif %}{% if no_points %}No hay puntos que pueda aplicar a este pedido.{% endif %}
    en: |
      {% if short %}{{ say("food.shortage") }}
      {% endif %}{% if coupon_state %}{{ say("coupon." ~ coupon_state) }} {{ "It doesn't apply to this order, so you keep it." if coupon_state == "good" else "The order goes without it." }}
      {% endif %}{% if no_points %}There are no points that I can use on this order.{% endif %}
  returned:
    es: "{% if coupon %}Puedes volver a usar tu cupón {{ coupon }}. {% endif %}{% if points_spent %}Tus puntos ya están de regreso.{% endif %}"
    en: "{% if coupon %}You can use your coupon {{ coupon }} again. {% endif %}{% if points_spent %}Your points are back.{% endif %}"

quote_order:
  quoted: {es: "", en: ""}
  sold_out:
    es: '{{ say("check_menu.sold_out") }}'
  closed:
    es: 'Ahora estamos cerrados, así que no puedo tomar tu pedido. {{ say("hours.reopens") }}'
    en: 'We''re closed right now, so I can''t take your order. {{ say("hours.reopens") }}'
  needs_place:
    es: ¡Con gusto te lo llevamos! ¿A dónde? Escríbeme calle, número y colonia.
    en: We'll gladly bring it! Where to? Send me the street, number and neighbourhood.
  outside:
    es: '{{ say("check_delivery.outside") }}'
  pickup_only:
    es: '{{ say("check_delivery.pickup_only") }}'

place_order:
  action: {es: tu pedido, en: your order}
  opening:
    es: ["Tu pedido quedaría así:", "Con gusto te preparamos:"]
    en: ["Here's your order:", "We'll gladly make you:"]
  question:
    es: [¿Lo confirmas?, ¿Confirmas tu pedido?]
    en: [Shall I place it?, Shall I send it to the kitchen?]
  confirm:
    es: |
      {% set snags = say("bill.snags") %}{% if snags %}{{ snags }}

      Tu pedido quedaría así:{% else %}{{ say("place_order.opening") }}{% endif %}
      {{ say("bill.lines") }}

      {{ say("bill.when") }}{% if destination and not destination.exact %} Si faltan la calle y el número, mándame la dirección completa.{% endif %} {{ say("place_order.question") }}
    en: |
      {% set snags = say("bill.snags") %}{% if snags %}{{ snags }}

      Your order would be:{% else %}{{ say("place_order.opening") }}{% endif %}
      {{ say("bill.lines") }}

      {{ say("bill.when") }}{% if destination and not destination.exact %} If the street and number are missing, send me the full address.{% endif %} {{ say("place_order.question") }}
  placed:
    es:
      - "¡Listo! Tu pedido #{{ order_id }} ya está en la cocina. Son {{ total | money }}. {{ say('place_order.next') }}"
      - "¡Marchando! Es el pedido #{{ order_id }}, por {{ total | money }}. {{ say('place_order.next') }}"
    en:
      - "Done! Your order #{{ order_id }} is with the kitchen and comes to {{ total | money }}. {{ say('place_order.next') }}"
      - "Coming right up! It's order #{{ order_id }}, for {{ total | money }}. {{ say('place_order.next') }}"
  next:
    es: >-
      {{ say("bill.when") }} Te aviso por aquí cuando salga de la cocina.{% if points_earned %} Al recibirlo
      ganas {{ points_earned }} punto{{ "s" if points_earned != 1 }}.{% endif %}{% if case_id %} Como mencionas una alergia o un tema de salud,
      pedí que una persona lo revise (caso #{{ case_id }}); espera su respuesta antes de comerlo.{% endif %}
    en: >-
      {{ say("bill.when") }} I'll tell you here when it leaves the kitchen.{% if points_earned %} You earn
      {{ points_earned }} point{{ "s" if points_earned != 1 }} when you get it.{% endif %}{% if case_id %} As you mention an allergy or
      a health matter, I've asked a person to check (case #{{ case_id }}); wait for their answer before you eat it.{% endif %}
  refused:
    es: 'No alcancé a hacer tu pedido. {{ say("food.shortage" if snag == "sold_out" else "quote_order." ~ snag) }}'
    en: 'I couldn''t place your order. {{ say("food.shortage" if snag == "sold_out" else "quote_order." ~ snag) }}'
  changed:
    es: |
      Algo cambió justo al confirmar, así que no hice el pedido. {{ say("bill.snags") }}

      Ahora quedaría así:
      {{ say("bill.lines") }}

      Pídemelo de nuevo como lo prefieras.
    en: |
      Something changed just as you confirmed, so I didn't place the order. {{ say("bill.snags") }}

      It would now be:
      {{ say("bill.lines") }}

      Order it again as you'd like it.

lookup_order:
  under_way:
    es: >-
      {{ say("lookup_order.found") }} {% if overdue %}Va con retraso, y lo siento mucho.
      {%- else %}Hora estimada: {{ (due_at | clock).rstrip(".") }}.{% endif %}
    en: >-
      {{ say("lookup_order.found") }} {% if overdue %}It is running late, and I'm very sorry.
      {%- else %}It is expected at {{ due_at | clock }}.{% endif %}

cancel_order:
  withdrawn:
    es: '{{ say("cancel_order.cancelled") }} {{ say("bill.returned") }}'
  begun:
    es: >-
      Tu {{ say("order.name") }} {{ status | word("status") }}, así que yo ya no puedo cancelarlo y sigue
      en pie. Abrí el caso #{{ case_id }} para que una persona lo vea y te responda aquí.
    en: >-
      Your {{ say("order.name") }} {{ status | word("status") }}, so I can no longer cancel it and it still
      stands. I opened case #{{ case_id }} so that a person can look at it and answer you here.

tell_order_news:
  ready:
    es: >-
      {% if status == "ready" %}¡Tu {{ say("order.name") }} está listo!
      {{ "En un momento sale para allá." if is_delivery else "Ya puedes pasar por él." }}
      {%- else %}Tu {{ say("order.name") }} {{ status | word("status") }}.{% endif %}
      {% if to_collect and status in ("ready", "shipped") %}Son {{ to_collect | money }}. {% endif %}
      {{- "¡Buen provecho!" if status != "cancelled" }}
    en: >-
      {% if status == "ready" %}Your {{ say("order.name") }} is ready!
      {{ "It will be on its way in a moment." if is_delivery else "You can come and pick it up." }}
      {%- else %}Your {{ say("order.name") }} {{ status | word("status") }}.{% endif %}
      {% if to_collect and status in ("ready", "shipped") %}It comes to {{ to_collect | money }}. {% endif %}
      {{- "Enjoy!" if status != "cancelled" }}
  cancelled:
    es: 'Lo sentimos mucho: tuvimos que cancelar tu {{ say("order.name") }}. {{ say("bill.returned") }}'
    en: 'We''re very sorry: we had to cancel your {{ say("order.name") }}. {{ say("bill.returned") }}'
  gone:
    es: '{{ say("order.not_found") }}'

case_reason:
  cancellation: {es: quiere cancelar un pedido, en: wants to cancel an order}
  allergy: {es: pedido con una alergia, en: an order with an allergy}
  complaint: {es: queja, en: complaint}
