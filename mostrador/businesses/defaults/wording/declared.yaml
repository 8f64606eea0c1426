# What a tool of the business's own says where its `wording` has no such sentence.
any_tool:
  not_found:
    es: No encuentro eso entre lo que tenemos para ti. ¿Me confirmas los datos?
    en: I can't find that among what we have for you. Could you check the details?
  unavailable:
    es: >-
      Ahora mismo no puedo consultar eso, así que no hice nada con ello. Inténtalo en unos minutos
      o escribe «hablar con una persona».
    en: >-
      I can't look that up right now, so I did nothing about it. Try again in a few minutes, or
      write "talk to a person".
  repeated:
    es: >-
      Ya me habías pedido {{ say(tool ~ ".action") }}, así que no lo envié otra vez.
      {% if earlier == "sent" %}Ya se completó.{% elif earlier == "unknown" %}Una persona va a
      comprobar cómo terminó.{% else %}Todavía está en curso.{% endif %}
    en: >-
      You had already asked for {{ say(tool ~ ".action") }}, so I didn't send it again.
      {% if earlier == "sent" %}It has been completed.{% elif earlier == "unknown" %}A person will
      check how it ended.{% else %}It is still under way.{% endif %}
  mail_subject:
    es: "{{ outcome | word('outcome') }}: {{ say(tool ~ '.action') }}"
  mail_body:
    es: |
      {{ say(tool ~ ".mail_subject") }}
      {% for name, value in details.items() if value is not none %}
      {{ name }}: {{ value }}{% endfor %}{% if decided_by %}
      Decidió: {{ decided_by }}{% endif %}{% if note %}
      Nota: {{ note }}{% endif %}
      Cliente: {{ customer }}
      Escribió: {{ customer_message }}

      La conversación: {{ chat_url }}
    en: |
      {{ say(tool ~ ".mail_subject") }}
      {% for name, value in details.items() if value is not none %}
      {{ name }}: {{ value }}{% endfor %}{% if decided_by %}
      Decided by: {{ decided_by }}{% endif %}{% if note %}
      Note: {{ note }}{% endif %}
      Customer: {{ customer }}
      They wrote: {{ customer_message }}

      The conversation: {{ chat_url }}

outcome:
  sent: {es: Hecho, en: Done}
  failed: {es: Falló, en: Failed}
  unknown: {es: Sin comprobar, en: Not verified}
  pending_approval: {es: Falta decidir, en: Waiting for a decision}
  denied: {es: No autorizado, en: Denied}
  expired: {es: Venció sin decisión, en: Expired undecided}
