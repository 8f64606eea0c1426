order:
  name:
    es: "pedido #{{ order_id.lstrip('#') }}{% if product %} ({{ product }}){% endif %}"
    en: "order #{{ order_id.lstrip('#') }}{% if product %} ({{ product }}){% endif %}"
  not_found:
    es: >-
      {% if order_id %}El {{ say("order.name") }} no está entre tus pedidos. ¿Me confirmas el número?
      {% else %}No encuentro ese pedido entre los tuyos. ¿Me das su número?{% endif %}
    en: >-
      {% if order_id %}I can't find {{ say("order.name") }} among your orders. Could you check the number?
      {% else %}I can't find that order among yours. Could you give me its number?{% endif %}

status:
  received: {es: está confirmado, en: is confirmed}
  preparing: {es: está en preparación, en: is being prepared}
  ready: {es: está listo, en: is ready}
  shipped: {es: va en camino, en: is on its way}
  delivered: {es: aparece como entregado, en: shows as delivered}
  cancelled: {es: está cancelado, en: is cancelled}
  unknown: {es: "está registrado, pero no tengo claro su estado", en: "is on record, but I can't tell its status"}

lookup_order:
  found:
    es: >-
      Tu {{ say("order.name") }} {{ status | word("status") }}.
      {%- if late %} Debía llegar el {{ eta | day }}; lamento el retraso.
      {%- elif awaited and eta %} Se espera para el {{ eta | day }}.{% endif %}
      {%- if request %} {{ say("standing." ~ request.decision, request_id=request.request_id) }}{% endif %}
    en: >-
      Your {{ say("order.name") }} {{ status | word("status") }}.
      {%- if late %} It was due on {{ eta | day }}; I'm sorry about the delay.
      {%- elif awaited and eta %} It is expected on {{ eta | day }}.{% endif %}
      {%- if request %} {{ say("standing." ~ request.decision, request_id=request.request_id) }}{% endif %}
  not_found:
    es: '{{ say("order.not_found") }}'

standing:
  approved:
    es: "Un reemplazo viene en camino: la solicitud #{{ request_id }} está aprobada."
    en: "A replacement is on its way: request #{{ request_id }} is approved."
  rejected:
    es: "La solicitud de reemplazo #{{ request_id }} fue rechazada."
    en: "Replacement request #{{ request_id }} was rejected."
  pending_approval:
    es: "La solicitud de reemplazo #{{ request_id }} sigue esperando la revisión del equipo."
    en: "Replacement request #{{ request_id }} is still waiting for the team's review."
  denied:
    es: "El equipo no autorizó la solicitud de reemplazo #{{ request_id }}."
    en: "The team did not approve replacement request #{{ request_id }}."

list_orders:
  listed:
    es: |
      Estos son tus pedidos más recientes:{% for order in orders %}
      • El {{ say("order.name", **order) }} {{ order.status | word("status") }}.{% endfor %}
    en: |
      These are your most recent orders:{% for order in orders %}
      • Your {{ say("order.name", **order) }} {{ order.status | word("status") }}.{% endfor %}
  none:
    es: No encuentro pedidos con tu teléfono.
    en: I can't find any orders under your phone number.

# Why a replacement was decided as it was. This is also the `reason` of the record.
ground:
  within_window:
    es: "La compra {{ say('ground.age') }} y está dentro del plazo de {{ window_days }} días."
    en: "The purchase {{ say('ground.age') }}, within the {{ window_days }}-day window."
  window_passed:
    es: "El plazo para pedir un reemplazo es de {{ window_days }} días y la compra {{ say('ground.age') }}."
    en: "The window for a replacement is {{ window_days }} days and the purchase {{ say('ground.age') }}."
  age:
    es: "{% if days == 0 %}es de hoy{% elif days == 1 %}es de ayer{% else %}fue hace {{ days }} días{% endif %}"
    en: "was made {% if days == 0 %}today{% elif days == 1 %}yesterday{% else %}{{ days }} days ago{% endif %}"
  not_delivered:
    es: El pedido todavía no se entrega; conviene esperar a que llegue.
    en: The order has not been delivered yet, so it is best to wait for it.
  not_own_order:
    es: El pedido no está entre los de este cliente.
    en: The order is not among this customer's.
  order_cancelled:
    es: El pedido está cancelado.
    en: The order is cancelled.
  possibly_lost:
    es: El pedido lleva {{ days }} días de retraso y podría haberse perdido.
    en: The order is {{ days }} days late and may have been lost.
  since_delivered:
    es: El pedido que parecía perdido ya aparece como entregado.
    en: The order that seemed lost now shows as delivered.
  missing_facts:
    es: Nos faltan datos del pedido para decidirlo de inmediato.
    en: Some details of the order are missing, so it can't be decided right away.
  high_value:
    es: Por su importe, el reemplazo necesita autorización.
    en: Because of its value, the replacement needs authorisation.
  staff_approved:
    es: El equipo revisó la solicitud y la autorizó.
    en: The team reviewed the request and approved it.
  staff_denied:
    es: El equipo revisó la solicitud y no la autorizó.
    en: The team reviewed the request and did not approve it.
  not_reviewed:
    es: Nadie alcanzó a revisar la solicitud a tiempo.
    en: Nobody reviewed the request in time.

decision:
  approved: {es: aprobada, en: approved}
  rejected: {es: rechazada, en: rejected}
  pending_approval: {es: pendiente de aprobación, en: pending approval}
  denied: {es: no autorizada, en: denied}
  expired: {es: vencida, en: expired}

create_replacement_request:
  action:
    es: el reemplazo del {{ say("order.name") }}
    en: the replacement of {{ say("order.name") }}
  confirm:
    es: ¿Quieres que pida el reemplazo de tu {{ say("order.name") }}?
    en: Shall I request a replacement for your {{ say("order.name") }}?
  apology:
    es: [Siento mucho lo que pasó., Lamento el inconveniente.]
    en: [I'm so sorry that happened., Sorry for the trouble.]
  approved:
    es: >-
      {% set by_staff = ground == "staff_approved" -%}
      {{ "¡Buenas noticias! Ya lo revisaron." if by_staff else say("create_replacement_request.apology") }}
      El reemplazo de tu {{ say("order.name") }} quedó aprobado con la solicitud #{{ request_id }}.
      {{ say("ground." ~ ground) if not by_staff }}
    en: >-
      {% set by_staff = ground == "staff_approved" -%}
      {{ "Good news! The review is done." if by_staff else say("create_replacement_request.apology") }}
      The replacement for your {{ say("order.name") }} is approved, as request #{{ request_id }}.
      {{ say("ground." ~ ground) if not by_staff }}
  rejected:
    es: >-
      Lo siento, no puedo reemplazar tu {{ say("order.name") }}. {{ say("ground." ~ ground) }}
      La solicitud #{{ request_id }} quedó registrada como rechazada.
    en: >-
      I'm sorry, I can't replace your {{ say("order.name") }}. {{ say("ground." ~ ground) }}
      Request #{{ request_id }} is on record as rejected.
  pending_approval:
    es: >-
      {{ say("create_replacement_request.apology") }} Registré la solicitud #{{ request_id }} para
      reemplazar tu {{ say("order.name") }}. {{ say("ground." ~ ground) }} Todavía falta que la revise una
      persona; te escribo por aquí con su respuesta.
    en: >-
      {{ say("create_replacement_request.apology") }} I've recorded request #{{ request_id }} to
      replace your {{ say("order.name") }}. {{ say("ground." ~ ground) }} A person will review it, and
      I'll bring you their answer here.
  denied:
    es: "Lo siento, el equipo no autorizó la solicitud #{{ request_id }} para reemplazar tu {{ say('order.name') }}."
    en: "I'm sorry, the team did not approve request #{{ request_id }} to replace your {{ say('order.name') }}."
  expired:
    es: "Lo siento, la solicitud #{{ request_id }} para reemplazar tu {{ say('order.name') }} venció sin que nadie la revisara. Puedes pedírmelo de nuevo."
    en: "I'm sorry, request #{{ request_id }} to replace your {{ say('order.name') }} expired before anyone reviewed it. You can ask me again."
  existing:
    es: "Tu {{ say('order.name') }} ya tiene una solicitud, así que no abrí otra. {{ say('standing.' ~ decision) }}{% if decision == 'rejected' %} {{ say('ground.' ~ ground) }}{% endif %}{% if decision in ('rejected', 'denied') %} Si quieres comentarlo con alguien, escribe «hablar con una persona».{% endif %}"
    en: "Your {{ say('order.name') }} already has a request, so I didn't open another. {{ say('standing.' ~ decision) }}{% if decision == 'rejected' %} {{ say('ground.' ~ ground) }}{% endif %}{% if decision in ('rejected', 'denied') %} If you'd like to discuss it, write \"talk to a person\".{% endif %}"
  mail_subject:
    es: "Solicitud de reemplazo #{{ request_id }}"
    en: "Replacement request #{{ request_id }}"
  mail_body:
    es: |
      Solicitud #{{ request_id }}: {{ decision | word("decision") }}
      Motivo: {{ reason }}{% if decided_by %}
      Decidió: {{ decided_by }}{% endif %}{% if note %}
      Nota: {{ note }}{% endif %}

      Pedido: {{ order_id }}{% if product %} ({{ product }}){% endif %}{% if price %}
      Importe: {{ price | money }}{% endif %}
      Cliente: {{ customer }}
      Escribió: {{ customer_message }}
    en: |
      Request #{{ request_id }}: {{ decision | word("decision") }}
      Reason: {{ reason }}{% if decided_by %}
      Decided by: {{ decided_by }}{% endif %}{% if note %}
      Note: {{ note }}{% endif %}

      Order: {{ order_id }}{% if product %} ({{ product }}){% endif %}{% if price %}
      Amount: {{ price | money }}{% endif %}
      Customer: {{ customer }}
      They wrote: {{ customer_message }}
  customer_mail_subject:
    es: Aprobamos el reemplazo de tu pedido {{ order_id }}
    en: We approved the replacement for your order {{ order_id }}
  customer_mail_body:
    es: |
      Hola:

      El reemplazo de tu {{ say("order.name") }} quedó aprobado con la solicitud #{{ request_id }}.

      Gracias por tu paciencia,
      {{ business.name }}
    en: |
      Hello,

      The replacement for your {{ say("order.name") }} is approved, as request #{{ request_id }}.

      Thank you for your patience,
      {{ business.name }}

cancel_order:
  action:
    es: la cancelación del {{ say("order.name") }}
    en: the cancellation of {{ say("order.name") }}
  confirm:
    es: ¿Quieres cancelar tu {{ say("order.name") }}?
    en: Do you want to cancel your {{ say("order.name") }}?
  cancelled:
    es: Listo, tu {{ say("order.name") }} quedó cancelado.
    en: Done, your {{ say("order.name") }} is cancelled.
  passed_on:
    es: >-
      Se aprobó cancelar tu {{ say("order.name") }}. Todavía no está cancelado: lo tiene que hacer
      una persona del equipo.
    en: >-
      The cancellation of your {{ say("order.name") }} is approved. It is not cancelled yet: someone
      on the team has to do that.
  already_passed_on:
    es: La cancelación de tu {{ say("order.name") }} ya está aprobada y en manos del equipo; todavía no aparece como cancelado.
    en: The cancellation of your {{ say("order.name") }} is already approved and with the team; it doesn't show as cancelled yet.
  unclear:
    es: >-
      No tengo claro si tu {{ say("order.name") }} ya salió, así que no lo cancelé. Escribe «hablar con
      una persona» y alguien lo revisará.
    en: >-
      I can't tell whether your {{ say("order.name") }} has left, so I didn't cancel it. Write "talk to
      a person" and someone will check.
  already_cancelled:
    es: Tu {{ say("order.name") }} ya estaba cancelado.
    en: Your {{ say("order.name") }} was already cancelled.
  too_late:
    es: >-
      {% if approved %}El equipo dio el visto bueno, pero ya{% else %}Lo siento, ya{% endif %}
      no se puede cancelar tu {{ say("order.name") }}: {{ status | word("status") }}.
    en: >-
      {% if approved %}The team agreed, but{% else %}I'm sorry,{% endif %}
      your {{ say("order.name") }} can no longer be cancelled: it {{ status | word("status") }}.
  not_found:
    es: '{{ say("order.not_found") }}'
  mail_subject:
    es: "{% if outcome == 'passed_on' %}Falta cancelar el{% else %}Cancelación del{% endif %} pedido {{ order_id }}"
    en: "{% if outcome == 'passed_on' %}Please cancel{% else %}Cancellation of{% endif %} order {{ order_id }}"
  mail_body:
    es: |
      {% if outcome == "passed_on" %}Cancela en tu sistema el {{ say("order.name") }}: está aprobado, pero sigue activo.
      {%- else %}Se canceló el {{ say("order.name") }}.{% endif %}

      Autorizó: {{ decided_by }}{% if note %}
      Nota: {{ note }}{% endif %}{% if price %}
      Importe: {{ price | money }}{% endif %}
      Cliente: {{ customer }}
    en: |
      {% if outcome == "passed_on" %}Please cancel {{ say("order.name") }} in your system: it is approved, but still active.
      {%- else %}We cancelled {{ say("order.name") }}.{% endif %}

      Approved by: {{ decided_by }}{% if note %}
      Note: {{ note }}{% endif %}{% if price %}
      Amount: {{ price | money }}{% endif %}
      Customer: {{ customer }}
