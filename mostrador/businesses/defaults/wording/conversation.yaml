# Sentences are Jinja templates, found by `section.key`. For a tool, the key is the outcome.

answer:
  greeting:
    es:
      - "¡Hola{% if frequent %} de nuevo, qué gusto tenerte por aquí{% endif %}! Soy el asistente de {{ business.name }}. ¿En qué te ayudo?"
      - "¡Hola! {% if frequent %}Qué gusto verte otra vez por{% else %}Gracias por escribir a{% endif %} {{ business.name }}. Cuéntame, ¿qué necesitas?"
    en:
      - "Hi{% if frequent %} again, good to have you back{% endif %}! I'm the assistant at {{ business.name }}. How can I help?"
      - "Hello! {% if frequent %}Nice to see you again at{% else %}Thanks for writing to{% endif %} {{ business.name }}. What can I do for you?"
  thanks:
    es: [¡Con gusto! Aquí estoy si necesitas algo más., ¡A ti! Escríbeme cuando quieras.]
    en: [You're welcome! I'm here if you need anything else., Any time! Write whenever you like.]
  goodbye:
    es: [¡Hasta pronto! Que te vaya muy bien., ¡Gracias por escribirnos! Cuídate.]
    en: [See you soon! Take care., Thanks for writing! Bye for now.]
  unsupported:
    es: >-
      Con eso no puedo ayudarte desde aquí, así que no hice ningún cambio. Si quieres que lo vea
      alguien del equipo, escribe «hablar con una persona».
    en: >-
      I can't help with that from here, so I haven't changed anything. If you'd like someone on
      the team to look at it, write "talk to a person".

ask:
  order_id:
    es: [¿Qué pedido es? Pásame su número y lo reviso., ¿Me das el número del pedido para revisarlo?]
    en: [Which order is it? Send me its number and I'll check., Could you give me the order number?]
  problem:
    es: Cuéntame qué pasó con tu pedido y qué te gustaría que hiciéramos.
    en: Tell me what happened with your order and what you'd like us to do.
  items:
    es: ¡Con gusto! ¿Qué te gustaría pedir, y cuánto de cada cosa?
    en: Happy to! What would you like, and how many of each?
  clarify:
    es: ["Perdona, no te entendí bien. ¿Me lo dices de otra forma?", No estoy seguro de haberte entendido. ¿Me cuentas un poco más?]
    en: ["Sorry, I didn't quite get that. Could you put it another way?", I'm not sure I understood. Could you tell me a bit more?]

acknowledge:
  quietly: {es: "", en: ""}
  unsayable:
    es: Atendí tu mensaje, pero no pude redactar el resultado. Escribe «hablar con una persona» y te lo dirán.
    en: I handled your message but couldn't put the result into words. Write "talk to a person" and they will tell you.
  share_phone: {es: Compartir mi número, en: Share my number}
  declined:
    es: De acuerdo, lo dejamos así. Aquí estoy si necesitas algo más.
    en: All right, we'll leave it there. I'm here if you need anything else.
  nothing_pending:
    es: Muy bien. No queda nada por confirmar; aquí estoy si necesitas algo más.
    en: All right. There's nothing left to confirm, and I'm here if you need anything else.
  too_late:
    es: Esa confirmación ya se usó o venció, así que no hice nada nuevo. Si falta algo, dímelo.
    en: That confirmation was already used or has expired, so I did nothing new. Tell me if anything is missing.
  too_much:
    es: Eran muchas cosas a la vez y no llegué a todas. Mándame las que falten en otro mensaje.
    en: That was a lot at once and I didn't get to all of it. Send me the rest in another message.
  identity:
    es: >-
      Para eso necesito saber quién eres. {% if channel == "whatsapp" %}Comparte tu número con el
      botón de abajo{% else %}Inicia sesión en {{ business.name }}{% endif %} y vuelve a pedírmelo.
    en: >-
      For that I need to know who you are. {% if channel == "whatsapp" %}Share your number with the
      button below{% else %}Log in at {{ business.name }}{% endif %} and ask me again.
  identified:
    es: Gracias, ya tengo tu número. Ahora sí, ¿en qué te ayudo?
    en: Thanks, I have your number now. How can I help?
  attachment:
    es: >-
      Recibí lo que mandaste y el equipo puede verlo, pero yo solo entiendo texto. ¿Me escribes
      qué necesitas?
    en: >-
      I got what you sent and the team can see it, but I only understand text. Could you write
      what you need?

propose:
  confirm:
    es: '{{ say(tool ~ ".confirm") }}'
  reminder:
    es: Volvamos a lo que quedó pendiente.
    en: Now, back to where we were.
  yes: {es: Sí, en: "Yes"}
  no: {es: "No", en: "No"}

hand_off:
  care:
    es: Lo siento mucho. Si alguien necesita atención médica, búscala primero.
    en: I'm very sorry. If anyone needs medical care, get that first.
  opened:
    es: >-
      {% if reason == "injury" %}{{ say("hand_off.care") }}
      {% elif reason == "not_understood" %}No estoy logrando entenderte y no quiero hacerte dar vueltas.
      {% elif reason == "failure" %}Tuve un problema y no pude terminar eso.
      {% elif reason == "refund" %}Te entiendo, pero eso no lo puedo decidir yo.
      {% elif reason == "legal" %}Lamento que hayamos llegado a esto.
      {% elif reason == "person" %}Claro. {% endif %}Abrí el caso #{{ case_id }}
      para que una persona te responda en este mismo chat.
    en: >-
      {% if reason == "injury" %}{{ say("hand_off.care") }}
      {% elif reason == "not_understood" %}I'm having trouble understanding, and I don't want to send you in circles.
      {% elif reason == "failure" %}I ran into a problem and couldn't finish that.
      {% elif reason == "refund" %}I understand, but that isn't mine to decide.
      {% elif reason == "legal" %}I'm sorry it has come to this.
      {% elif reason == "person" %}Of course. {% endif %}I've opened case #{{ case_id }},
      and a person will answer you in this chat.
  already_open:
    es: >-
      {{ say("hand_off.care") if reason == "injury" }} Tu caso #{{ case_id }} sigue abierto. Alguien del
      equipo verá también este mensaje y te responderá aquí.
    en: >-
      {{ say("hand_off.care") if reason == "injury" }} Your case #{{ case_id }} is still open. Someone on
      the team will see this message too and answer you here.
  raised:
    es: '{{ say("hand_off.already_open") }}'
    en: '{{ say("hand_off.already_open") }}'
  mail_subject:
    es: "Caso #{{ case_id }}: {{ reason | word('case_reason') }}"
    en: "Case #{{ case_id }}: {{ reason | word('case_reason') }}"
  mail_body:
    es: |
      Un cliente espera a una persona ({{ reason | word("case_reason") }}).

      Cliente: {{ customer }}
      Escribió: {{ customer_message }}

      Respóndele aquí: {{ chat_url }}
    en: |
      A customer is waiting for a person ({{ reason | word("case_reason") }}).

      Customer: {{ customer }}
      They wrote: {{ customer_message }}

      Answer them here: {{ chat_url }}

case_reason:
  person: {es: pide hablar con alguien, en: asks to talk to someone}
  refund: {es: reembolso o descuento, en: refund or discount}
  legal: {es: asunto legal, en: legal matter}
  injury: {es: lesión o enfermedad, en: injury or illness}
  other: {es: otro asunto, en: something else}
  not_understood: {es: el agente no le entendió, en: the agent did not understand}
  failure: {es: una herramienta falló, en: a tool failed}

notify_support_team:
  sent:
    es: [Ya avisé al equipo., El equipo ya tiene el aviso.]
    en: [I've let the team know., The team has been notified.]
  queued:
    es: El aviso al equipo aún no sale; quedó en cola y se enviará en cuanto se pueda.
    en: The notice to the team hasn't gone out yet; it is queued and will go as soon as it can.
  failed:
    es: No se pudo enviar el correo al equipo, así que se lo dejé en su bandeja de pendientes.
    en: The mail to the team could not be sent, so I left it in their list of things to review.
  unknown:
    es: No pude comprobar que el aviso llegara al equipo, así que se lo dejé en su bandeja de pendientes.
    en: I couldn't verify that the notice reached the team, so I left it in their list of things to review.

notify_customer:
  sent:
    es: Te mandé la confirmación a tu correo.
    en: I've sent the confirmation to your email.
  queued:
    es: La confirmación a tu correo quedó en cola y saldrá en cuanto se pueda.
    en: The confirmation email is queued and will go out as soon as it can.
  failed:
    es: No se pudo enviar la confirmación a tu correo; una persona lo revisará.
    en: The confirmation email could not be sent; a person will look into it.
  unknown:
    es: No pude comprobar que la confirmación saliera a tu correo; una persona lo revisará.
    en: I couldn't verify that the confirmation email went out; a person will look into it.

# What any tool says where its own section has no such key. `action` names the request.
any_tool:
  accepted: {es: "", en: ""}
  confirm:
    es: "Para estar seguros: ¿confirmas {{ say(tool ~ '.action') }}?"
    en: "Just to be sure: do you confirm {{ say(tool ~ '.action') }}?"
  action: {es: tu solicitud, en: your request}
  pending_approval:
    es: >-
      Pedí al equipo que revise {{ say(tool ~ ".action") }}. Todavía no hay ningún cambio; te aviso
      por aquí en cuanto decidan.
    en: >-
      I've asked the team to review {{ say(tool ~ ".action") }}. Nothing has changed yet; I'll tell
      you here as soon as they decide.
  already_pending:
    es: El equipo todavía está revisando {{ say(tool ~ ".action") }}, así que no hace falta pedirlo otra vez.
    en: The team is still reviewing {{ say(tool ~ ".action") }}, so there is no need to ask again.
  denied:
    es: Lo siento, el equipo no autorizó {{ say(tool ~ ".action") }}.
    en: I'm sorry, the team did not approve {{ say(tool ~ ".action") }}.
  expired:
    es: >-
      Lo siento, nadie alcanzó a revisar a tiempo {{ say(tool ~ ".action") }}, así que no hubo
      ningún cambio. Puedes pedírmelo de nuevo.
    en: >-
      I'm sorry, nobody reviewed {{ say(tool ~ ".action") }} in time, so nothing has changed. You
      can ask me again.
  sent:
    es: "Listo, ya se completó {{ say(tool ~ '.action') }}."
    en: "Done: {{ say(tool ~ '.action') }} has been completed."
  queued:
    es: Todavía no se completa {{ say(tool ~ ".action") }}; quedó en cola y te aviso por aquí del resultado.
    en: We haven't completed {{ say(tool ~ ".action") }} yet; it is queued and I'll tell you here how it ends.
  failed:
    es: No se pudo completar {{ say(tool ~ ".action") }}. Una persona del equipo lo revisará.
    en: We could not complete {{ say(tool ~ ".action") }}. Someone on the team will look into it.
  unknown:
    es: No pude comprobar si se completó {{ say(tool ~ ".action") }}. Una persona lo revisará y te aviso por aquí.
    en: I couldn't verify whether we completed {{ say(tool ~ ".action") }}. A person will check, and I'll tell you here.

approval:
  request_subject:
    es: "{% if reminder %}Recordatorio: falta{% else %}Falta{% endif %} decidir {{ action }}"
    en: "{% if reminder %}Reminder: please{% else %}Please{% endif %} decide on {{ action }}"
  request_body:
    es: |
      {{ say("approval.summary") }}

      Aprueba o rechaza aquí: {{ link }}

      Si nadie decide antes del {{ expires_at | day }}, {{ expires_at | clock }}, la solicitud vence.
    en: |
      {{ say("approval.summary") }}

      Approve or deny here: {{ link }}

      If nobody decides by {{ expires_at | day }}, {{ expires_at | clock }}, the request expires.
  summary:
    es: |
      {% if approver %}{{ approver }}: falta{% else %}Falta{% endif %} decidir {{ action }} (aprobación {{ approval_id }}).
      {% if price %}
      Importe: {{ price | money }}{% endif %}{% if reason %}
      Motivo: {{ reason }}{% endif %}
      Cliente: {{ customer }}
      Escribió: {{ customer_message }}
    en: |
      {% if approver %}{{ approver }}, please{% else %}Please{% endif %} decide on {{ action }} (approval {{ approval_id }}).
      {% if price %}
      Amount: {{ price | money }}{% endif %}{% if reason %}
      Reason: {{ reason }}{% endif %}
      Customer: {{ customer }}
      They wrote: {{ customer_message }}
  approve: {es: Aprobar, en: Approve}
  deny: {es: Rechazar, en: Deny}

category: {}

ground:
  recorded: {es: "", en: ""}
