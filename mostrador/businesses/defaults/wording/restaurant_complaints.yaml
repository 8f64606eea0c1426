fault:
  cold_food: {es: comida fría, en: cold food}
  wrong_order: {es: pedido equivocado, en: wrong order}
  late_delivery: {es: entrega tardía, en: late delivery}
  bad_service: {es: mala atención, en: bad service}
  other: {es: otro problema, en: another problem}

# Why code granted no remedy, for staff.
for_a_person:
  illness: {es: enfermedad o alergia, en: illness or allergy}
  no_remedy: {es: no hay un remedio fijado para esta queja, en: no remedy is set for this complaint}
  no_order: {es: el cliente no tiene ese pedido o no es reciente, en: the customer has no such recent order}
  not_served: {es: el pedido sigue en la cocina, en: the order is still in the kitchen}
  already_remedied: {es: el pedido ya tuvo un remedio, en: the order already had a remedy}
  over_cap: {es: se alcanzó el tope del mes, en: the monthly cap is reached}
  cannot_remake: {es: la cocina no puede reponerlo ahora, en: the kitchen cannot remake it now}

file_complaint:
  action: {es: tu queja, en: your complaint}
  faults:
    es: '{{ kinds | map("word", "fault") | list | listed }}'
  confirm:
    es: Siento que algo no haya salido bien. ¿Quieres que levante una queja?
    en: I'm sorry that something went wrong. Shall I file a complaint?
  apology:
    es: ["Lo siento mucho, así no debe ser.", "De verdad lo siento; te ofrezco una disculpa."]
    en: ["I'm so sorry, that is not how it should be.", "I'm really sorry about that."]
  filed:
    es: >-
      Levanté la queja #{{ ticket_id }}{% if order_id %} sobre tu pedido #{{ order_id }}{% endif %}
      {%- if kinds != ["other"] %} por {{ say("file_complaint.faults") }}{% endif %}.
    en: >-
      I've filed complaint #{{ ticket_id }}{% if order_id %} about your order #{{ order_id }}{% endif %}
      {%- if kinds != ["other"] %} ({{ say("file_complaint.faults") }}){% endif %}.
  remedied:
    es: |
      {{ say("file_complaint.apology") }}{{ " Queremos compensarte:" if remake or money_back or case_id or coupon }}{% if remake %}
      • Te lo preparamos de nuevo sin costo ({{ remake | listed }}). Es el pedido #{{ remake_id }} y sale de la cocina en unos {{ ready_in }} minutos.{% endif %}{% if money_back %}
      • Te descontamos {{ money_back | money }} de tu pedido; si ya lo pagaste, te los devolvemos.{% endif %}{% if case_id %}
      • Pedí que gerencia te escriba aquí{% if within %} en un máximo de {{ say("food.span", span=within) }}{% endif %}.{% endif %}{% if coupon %}
      • Para tu próximo pedido, el cupón {{ coupon }} te da {{ say("offer.gives") }}.{% endif %}

      {{ say("file_complaint.filed") }}
    en: |
      {{ say("file_complaint.apology") }}{{ " We'd like to make it right:" if remake or money_back or case_id or coupon }}{% if remake %}
      • We're making it again at no charge ({{ remake | listed }}). It is order #{{ remake_id }} and leaves the kitchen in about {{ ready_in }} minutes.{% endif %}{% if money_back %}
      • We're taking {{ money_back | money }} off your order; if you have paid, we'll give it back.{% endif %}{% if case_id %}
      • I've asked the manager to write to you here{% if within %} within {{ say("food.span", span=within) }}{% endif %}.{% endif %}{% if coupon %}
      • For your next order, coupon {{ coupon }} gives you {{ say("offer.gives") }}.{% endif %}

      {{ say("file_complaint.filed") }}
  for_a_person:
    es: >-
      {{ say("hand_off.care" if why == "illness" else "file_complaint.apology") }} {{ say("file_complaint.filed") }}
      {% if why == "no_order" %}Como no encuentro un pedido reciente que corresponda, una
      {%- elif why == "already_remedied" %}Como ese pedido ya tuvo una compensación, una
      {%- else %}Una{% endif %} persona la revisará y te responderá aquí
      {%- if why != "illness" %} en un máximo de {{ say("food.span", span=within) }}{% endif %} (caso #{{ case_id }}).
    en: >-
      {{ say("hand_off.care" if why == "illness" else "file_complaint.apology") }} {{ say("file_complaint.filed") }}
      {% if why == "no_order" %}As I can't find a recent order to match it, a
      {%- elif why == "already_remedied" %}As we have already made up for that order once, a
      {%- else %}A{% endif %} person will review it and answer you here
      {%- if why != "illness" %} within {{ say("food.span", span=within) }}{% endif %} (case #{{ case_id }}).
  extended:
    es: 'También anoté en la queja #{{ ticket_id }}: {{ say("file_complaint.faults") }}.'
    en: 'I also noted on complaint #{{ ticket_id }}: {{ say("file_complaint.faults") }}.'
  existing:
    es: >-
      De nuevo, lo siento mucho. Ya tengo tu queja #{{ ticket_id }}{{ " y su compensación sigue en pie" if remedied }},
      así que no abrí otra. {% if case_id %}Una persona verá también este mensaje (caso #{{ case_id }}).
      {%- elif remedied %}Si no basta, escribe «hablar con una persona».{% endif %}
    en: >-
      Again, I'm very sorry. I already have your complaint #{{ ticket_id }}{{ " and its remedy stands" if remedied }},
      so I didn't open another. {% if case_id %}A person will see this message too (case #{{ case_id }}).
      {%- elif remedied %}If that isn't enough, write "talk to a person".{% endif %}
  mail_subject:
    es: 'Queja #{{ ticket_id }}: {{ "URGENTE, enfermedad o alergia" if why == "illness" else say("file_complaint.faults") }}'
    en: 'Complaint #{{ ticket_id }}: {{ "URGENT, illness or allergy" if why == "illness" else say("file_complaint.faults") }}'
  mail_body:
    es: |
      Queja #{{ ticket_id }}: {{ say("file_complaint.faults") }}{% if order_id %}
      Pedido: {{ order_id }}{% endif %}
      Cliente: {{ customer }}
      Escribió: {{ customer_message }}
      {% if why %}
      Debe decidir una persona: {{ why | word("for_a_person") }}.{% endif %}{% if remake %}
      Reposición sin costo: pedido {{ remake_id }}, ya en la cocina.{% endif %}{% if money_back %}
      Hay que descontarle o devolverle {{ money_back | money }}.{% endif %}{% if coupon %}
      Recibió el cupón {{ coupon }}.{% endif %}{% if case_id %}
      Espera respuesta{% if within and why != "illness" %} en {{ say("food.span", span=within) }}{% endif %}: {{ chat_url }}{% endif %}
    en: |
      Complaint #{{ ticket_id }}: {{ say("file_complaint.faults") }}{% if order_id %}
      Order: {{ order_id }}{% endif %}
      Customer: {{ customer }}
      They wrote: {{ customer_message }}
      {% if why %}
      A person must decide: {{ why | word("for_a_person") }}.{% endif %}{% if remake %}
      Free remake: order {{ remake_id }}, already with the kitchen.{% endif %}{% if money_back %}
      Take {{ money_back | money }} off their bill, or give it back.{% endif %}{% if coupon %}
      They got coupon {{ coupon }}.{% endif %}{% if case_id %}
      They expect an answer{% if within and why != "illness" %} within {{ say("food.span", span=within) }}{% endif %}: {{ chat_url }}{% endif %}
