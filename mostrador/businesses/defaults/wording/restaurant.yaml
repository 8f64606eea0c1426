# A restaurant's answers: the menu, hours, offers, points and delivery.

food:
  shortage:
    es: >-
      {% for dish in short %}{% if dish.left %}Solo nos queda{{ "n" if dish.left > 1 }} {{ dish.left }}
      {{ dish.name }}.{% else %}Por ahora no tenemos {{ dish.name }}.{% endif %} {% endfor %}
      {%- if alternatives %}Te puedo ofrecer:{{ "\n" ~ say("food.dishes", dishes=alternatives) }}{% endif %}
    en: >-
      {% for dish in short %}{% if dish.left %}We only have {{ dish.left }} {{ dish.name }}
      left.{% else %}We're out of {{ dish.name }} for now.{% endif %} {% endfor %}
      {%- if alternatives %}I can offer you:{{ "\n" ~ say("food.dishes", dishes=alternatives) }}{% endif %}
  dishes:
    es: |
      {% for dish in dishes %}• {{ dish.name[:1] | upper }}{{ dish.name[1:] }}: {{ dish.price | money }}
      {% endfor %}
  span:
    es: "{% if span > 60 and span % 60 == 0 %}{{ span // 60 }} horas{% else %}{{ span }} minuto{{ 's' if span != 1 }}{% endif %}"
    en: "{% if span > 60 and span % 60 == 0 %}{{ span // 60 }} hours{% else %}{{ span }} minute{{ 's' if span != 1 }}{% endif %}"

check_menu:
  available:
    es:
      - "¡Sí! Tenemos {{ plural }} a {{ price | money }}.{% if few_left %} Ya solo nos queda{{ 'n' if few_left > 1 }} {{ few_left }}.{% endif %}"
      - "Claro, hay {{ plural }} a {{ price | money }}.{% if few_left %} Ya solo nos queda{{ 'n' if few_left > 1 }} {{ few_left }}.{% endif %}"
    en:
      - "Yes! We have {{ plural }} at {{ price | money }} each.{% if few_left %} Only {{ few_left }} left.{% endif %}"
      - "Sure, {{ plural }} are {{ price | money }} each.{% if few_left %} Only {{ few_left }} left.{% endif %}"
  sold_out:
    es: ['Lo siento. {{ say("food.shortage") }}', '¡Qué pena! {{ say("food.shortage") }}']
    en: ['Sorry! {{ say("food.shortage") }}', 'What a pity. {{ say("food.shortage") }}']
  listed:
    es: |
      {% if lacking %}Por ahora no tenemos {{ lacking }}. {% endif %}Esto es lo que hay hoy:
      {% for group in groups %}
      {{ group.name | capitalize }}
      {{ say("food.dishes", dishes=group.dishes) }}
      {% endfor %}
    en: |
      {% if lacking %}We're out of {{ lacking }} for now. {% endif %}Here is what we have today:
      {% for group in groups %}
      {{ group.name | capitalize }}
      {{ say("food.dishes", dishes=group.dishes) }}
      {% endfor %}
  nothing:
    es: Lo siento, por ahora se nos terminó todo.
    en: I'm sorry, we have sold out of everything for now.

weekday:
  monday: {es: lunes, en: Monday}
  tuesday: {es: martes, en: Tuesday}
  wednesday: {es: miércoles, en: Wednesday}
  thursday: {es: jueves, en: Thursday}
  friday: {es: viernes, en: Friday}
  saturday: {es: sábado, en: Saturday}
  sunday: {es: domingo, en: Sunday}
  every:
    es: "los {{ day | word('weekday') }}{{ 's' if day in ('saturday', 'sunday') }}"
    en: "on {{ day | word('weekday') }}s"

# A time may end in a full stop of its own ("p.m."), hence the `rstrip`.
hours:
  shifts:
    es: "{% for opens, closes in shifts %}{{ ' y ' if not loop.first }}de {{ opens | clock }} a {{ closes | clock }}{% else %}cerrado{% endfor %}"
    en: "{% for opens, closes in shifts %}{{ ' and ' if not loop.first }}from {{ opens | clock }} to {{ closes | clock }}{% else %}closed{% endfor %}"
  opening:
    es: "{% if shifts %}abrimos {{ say('hours.shifts').rstrip('.') }}{% else %}no abrimos{% endif %}."
    en: "we're {{ 'open ' if shifts }}{{ say('hours.shifts').rstrip('.') }}."
  reopens:
    es: >-
      {% if reopens %}Abrimos {{ ["hoy", "mañana"][reopens_in_days] or "el " ~ reopens | day }}
      a {{ "la" if (reopens | clock).startswith("1:") else "las" }} {{ (reopens | clock).rstrip(".") }}.{% endif %}
    en: >-
      {% if reopens %}We open {{ ["today", "tomorrow"][reopens_in_days] or "on " ~ reopens | day }}
      at {{ reopens | clock }}.{% endif %}
  notes:
    es: >-
      {% for holiday in holidays %}Ojo: el {{ holiday.date | day }} {{ say("hours.opening", shifts=holiday.shifts) }} {% endfor %}
      {%- if open_now %}Ahora mismo estamos abiertos.{% elif open_now is false %}Ahora el local está cerrado.
      {{ say("hours.reopens") }}{% endif %}{% if takeaway %} Para recoger{{ " o a domicilio" if business.restaurant.delivery }} tomamos pedidos a toda hora.{% endif %}
    en: >-
      {% for holiday in holidays %}Note that on {{ holiday.date | day }} {{ say("hours.opening", shifts=holiday.shifts) }} {% endfor %}
      {%- if open_now %}We're open right now.{% elif open_now is false %}The dining room is closed right now.
      {{ say("hours.reopens") }}{% endif %}{% if takeaway %} You can order for pickup{{ " or delivery" if business.restaurant.delivery }} at any hour.{% endif %}

check_hours:
  date:
    es: '{{ "Hoy" if day == "today" else "Mañana" }} {{ say("hours.opening") }} {{ say("hours.notes") }}'
    en: '{{ day | capitalize }} {{ say("hours.opening") }} {{ say("hours.notes") }}'
  weekday:
    es: '{{ say("weekday.every") | capitalize }} {{ say("hours.opening") }} {{ say("hours.notes") }}'
    en: 'On {{ say("weekday.every").removeprefix("on ") }} {{ say("hours.opening") }} {{ say("hours.notes") }}'
  week:
    es: |
      Nuestro horario:{% for run in week %}
      • {{ run.days[0] | word("weekday") | capitalize }}{% if run.days[1] %} {{ "a" if run.days[2] else "y" }} {{ run.days[-1] | word("weekday") }}{% endif %}: {{ say("hours.shifts", shifts=run.shifts) }}{% endfor %}
      {{ say("hours.notes") }}
    en: |
      Our hours:{% for run in week %}
      • {{ run.days[0] | word("weekday") }}{% if run.days[1] %} {{ "to" if run.days[2] else "and" }} {{ run.days[-1] | word("weekday") }}{% endif %}: {{ say("hours.shifts", shifts=run.shifts) }}{% endfor %}
      {{ say("hours.notes") }}
  unknown:
    es: No tengo el horario a la mano. Escribe «hablar con una persona» y te lo dicen.
    en: I don't have our hours. Write "talk to a person" and they will tell you.

# An offer is described from its own values, so the words cannot drift from the bill.
offer:
  gives:
    es: >-
      {% set also = ", " %}{% filter trim(", ") %}{% if offer.percent %}{{ "%g" % offer.percent }}% de descuento{{ also }}{% endif %}
      {%- if offer.amount %}{{ offer.amount | money }} de descuento{{ also }}{% endif %}
      {%- if offer.one_free_in %}{{ offer.one_free_in }}x{{ offer.one_free_in - 1 }}{{ also }}{% endif %}
      {%- if offer.free_dishes %}{{ offer.free_dishes | listed }} gratis{{ also }}{% endif %}
      {%- if offer.free_delivery %}envío gratis{% endif %}{% endfilter %}
      {%- if offer.only %} en {{ offer.only | listed }}{% endif %}
      {%- if offer.minimum %}, en compras desde {{ offer.minimum | money }}{% endif %}
      {%- if offer.until %}, hasta el {{ offer.until | day }}{% endif %}
    en: >-
      {% set also = ", " %}{% filter trim(", ") %}{% if offer.percent %}{{ "%g" % offer.percent }}% off{{ also }}{% endif %}
      {%- if offer.amount %}{{ offer.amount | money }} off{{ also }}{% endif %}
      {%- if offer.one_free_in %}{{ offer.one_free_in }} for {{ offer.one_free_in - 1 }}{{ also }}{% endif %}
      {%- if offer.free_dishes %}{{ offer.free_dishes | listed }} free{{ also }}{% endif %}
      {%- if offer.free_delivery %}free delivery{% endif %}{% endfilter %}
      {%- if offer.only %} on {{ offer.only | listed }}{% endif %}
      {%- if offer.minimum %}, on orders from {{ offer.minimum | money }}{% endif %}
      {%- if offer.until %}, until {{ offer.until | day }}{% endif %}

coupon:
  good:
    es: 'El cupón {{ coupon }} te da {{ say("offer.gives") }}.'
    en: 'Coupon {{ coupon }} gives you {{ say("offer.gives") }}.'
  used:
    es: El cupón {{ coupon }} ya se usó.
    en: Coupon {{ coupon }} has already been used.
  expired:
    es: El cupón {{ coupon }} ya venció.
    en: Coupon {{ coupon }} has expired.
  unknown:
    es: No encuentro el cupón {{ coupon }}.
    en: I can't find coupon {{ coupon }}.

check_promotions:
  coupon:
    es: '{{ say("coupon." ~ coupon_state) }}{% if coupon_state == "good" %} Escríbelo junto con tu pedido.{% endif %}'
    en: '{{ say("coupon." ~ coupon_state) }}{% if coupon_state == "good" %} Write it along with your order.{% endif %}'
  listed:
    es: |
      {% if promotions %}Estas son nuestras promociones. La que más te convenga se aplica sola:{% for offer in promotions %}
      • {{ offer.name }}: {{ say("offer.gives", offer=offer) }}{% for day in offer.days %}{{ " y" if loop.last and not loop.first else "," }} {{ say("weekday.every", day=day) }}{% endfor %}{{ " (¡hoy aplica!)" if offer.days and offer.today }}{% endfor %}
      {% endif %}{% if coupons %}
      Tus cupones:{% for offer in coupons %}
      • {{ offer.code }}: {{ say("offer.gives", offer=offer) }}{% endfor %}{% endif %}
    en: |
      {% if promotions %}These are our offers. The best one for you applies by itself:{% for offer in promotions %}
      • {{ offer.name }}: {{ say("offer.gives", offer=offer) }}{% for day in offer.days %}{{ " and" if loop.last and not loop.first else "," }} {{ say("weekday.every", day=day) }}{% endfor %}{{ " (that's today!)" if offer.days and offer.today }}{% endfor %}
      {% endif %}{% if coupons %}
      Your coupons:{% for offer in coupons %}
      • {{ offer.code }}: {{ say("offer.gives", offer=offer) }}{% endfor %}{% endif %}
  none:
    es: Por ahora no tenemos promociones.
    en: We have no offers at the moment.

check_points:
  balance:
    es: >-
      {% if points %}Tienes {{ points }} punto{{ "s" if points != 1 }}, por un valor de {{ worth | money }}. Para
      gastarlos, agrega «con mis puntos» a tu pedido.{% else %}Por ahora no tienes puntos.{% endif %}
      {% if coming %}Sumarás {{ coming }} al recibir lo que ya pediste. {% endif %}Ganas un punto por cada
      {{ one_point_per | money }} de comida, y cada uno vale {{ point_value | money }}.
    en: >-
      {% if points %}You have {{ points }} point{{ "s" if points != 1 }}, worth {{ worth | money }}. To spend
      them, add "with my points" to your order.{% else %}You have no points at the moment.{% endif %}
      {% if coming %}You'll get {{ coming }} more when you receive what you've ordered. {% endif %}You earn a point
      for every {{ one_point_per | money }} of food, and each is worth {{ point_value | money }}.
  none:
    es: No tenemos programa de puntos.
    en: We don't have a points programme.

check_delivery:
  reached:
    es:
      - "¡Sí llegamos a {{ area or 'tu ubicación' }}! El envío cuesta {{ fee | money }} y tu pedido tarda unos {{ minutes }} minutos."
      - "Claro, entregamos en {{ area or 'tu ubicación' }}: son {{ fee | money }} de envío y unos {{ minutes }} minutos."
    en:
      - "Yes, we deliver to {{ area or 'your location' }}! It costs {{ fee | money }} and takes about {{ minutes }} minutes."
      - "Sure, we reach {{ area or 'your location' }}: {{ fee | money }} for delivery, in about {{ minutes }} minutes."
  areas:
    es: |
      {% for zone in zones %}• {{ zone.areas | listed or "Hasta a %g km" % (zone.km or 0) }}: {{ zone.fee | money }}, unos {{ zone.minutes }} minutos
      {% endfor %}
    en: |
      {% for zone in zones %}• {{ zone.areas | listed or "Within %g km" % (zone.km or 0) }}: {{ zone.fee | money }}, about {{ zone.minutes }} minutes
      {% endfor %}
  zones:
    es: |
      ¡Sí tenemos servicio a domicilio! Llegamos a:
      {{ say("check_delivery.areas") }}
    en: |
      Yes, we deliver! We reach:
      {{ say("check_delivery.areas") }}
  outside:
    es: |
      Lo siento, {% if written %}no encuentro ese lugar en{% else %}tu ubicación queda fuera de{% endif %} nuestra zona de reparto. Llegamos a:
      {{ say("check_delivery.areas") }}
      Si estás en una de estas, dime la dirección con su colonia o código postal. También puedes pedir para recoger.
    en: |
      I'm sorry, {% if written %}I can't find that place in{% else %}your location is outside{% endif %} our delivery area. We reach:
      {{ say("check_delivery.areas") }}
      If you're in one of these, give me the address with its neighbourhood or postcode. You can also order for pickup.
  pickup_only:
    es: No tenemos servicio a domicilio, pero puedes pedir para recoger.
    en: We don't deliver, but you can order for pickup.
