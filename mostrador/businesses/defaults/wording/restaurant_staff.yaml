# What only staff read: alerts from the kitchen, and the analyst's report.

kitchen:
  low_stock_subject:
    es: 'Queda poco: {{ low | map(attribute="name") | list | listed }}'
    en: 'Running low: {{ low | map(attribute="name") | list | listed }}'
  low_stock_body:
    es: |
      Esto es lo que queda:{% for dish in low %}
      • {{ dish.name }}: {{ dish.left }}{% endfor %}

      Cuando haya más, anótalo aquí: {{ link }}
    en: |
      This is what is left:{% for dish in low %}
      • {{ dish.name }}: {{ dish.left }}{% endfor %}

      When there is more, enter it here: {{ link }}
  late_subject:
    es: El pedido {{ order_id }} va tarde
    en: Order {{ order_id }} is late
  late_body:
    es: |
      El {{ say("order.name") }} {{ status | word("status") }}, pero va tarde.

      Hora prometida: {{ due_at | clock }}
      Cliente: {{ customer_phone }}
      Cocina: {{ link }}
    en: |
      The {{ say("order.name") }} {{ status | word("status") }}, but it is late.

      Promised for: {{ due_at | clock }}
      Customer: {{ customer_phone }}
      Kitchen: {{ link }}

given_away:
  promotion: {es: Promociones, en: Promotions}
  coupon: {es: Cupones, en: Coupons}
  points: {es: Puntos, en: Points}
  remake: {es: Reposiciones, en: Remakes}
  money_back: {es: Descuentos por quejas, en: Money back for complaints}
  replacement: {es: Reemplazos, en: Replacements}

report:
  period:
    es: "{% if report.first_day != report.last_day %}{{ report.first_day | day }} al {% endif %}{{ report.last_day | day }}"
    en: "{% if report.first_day != report.last_day %}{{ report.first_day | day }} to {% endif %}{{ report.last_day | day }}"
  figure:
    es: '{{ "%-32s %6d %14s" % (name, row.count, row.amount | money) }}'
  mail_subject:
    es: '{{ business.name }}: reporte del {{ say("report.period") }}'
    en: '{{ business.name }}: report for {{ say("report.period") }}'
  mail_body:
    es: |
      {{ say("report.mail_subject") }}

      Ventas: {{ report.totals.sales | money }} en {{ report.totals.orders }} pedido{{ "s" if report.totals.orders != 1 }}{% for row in report.days if report.first_day != report.last_day %}
        {{ say("report.figure", row=row, name=row.name) }}{% endfor %}{% if report.best_sellers %}

      Por producto, antes de descuentos{% endif %}{% for row in report.best_sellers %}
        {{ say("report.figure", row=row, name=row.name) }}{% endfor %}

      Regalado: {{ report.totals.given_away | money }}{% for row in report.given_away %}
        {{ say("report.figure", row=row, name=row.name | word("given_away")) }}{% endfor %}{% if business.restaurant %}

      Quejas: {{ report.complaints }}{% endif %}{% for row in report.faults %}
        {{ "%-32s %6d" % (row.name | word("fault"), row.count) }}{% endfor %}
    en: |
      {{ say("report.mail_subject") }}

      Sales: {{ report.totals.sales | money }} from {{ report.totals.orders }} order{{ "s" if report.totals.orders != 1 }}{% for row in report.days if report.first_day != report.last_day %}
        {{ say("report.figure", row=row, name=row.name) }}{% endfor %}{% if report.best_sellers %}

      By item, before discounts{% endif %}{% for row in report.best_sellers %}
        {{ say("report.figure", row=row, name=row.name) }}{% endfor %}

      Given away: {{ report.totals.given_away | money }}{% for row in report.given_away %}
        {{ say("report.figure", row=row, name=row.name | word("given_away")) }}{% endfor %}{% if business.restaurant %}

      Complaints: {{ report.complaints }}{% endif %}{% for row in report.faults %}
        {{ "%-32s %6d" % (row.name | word("fault"), row.count) }}{% endfor %}
