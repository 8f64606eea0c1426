id: gym
name: Gimnasio Titán
language: es
region: MX
currency: MXN
time_zone: America/Mexico_City

mail_from: agente@titan.example
recipients:
  team: recepcion@titan.example
  approver: gerencia@titan.example

specialists:
  front_desk:
    instructions: The front desk of a gym.
    tools: [membership_status, cancel_membership, book_class]

tools:
  membership_status:
    description: The customer asks about their membership, plan or renewal.
    http:
      url: https://api.titan.example/members/{{ customer_phone }}
      headers: {Authorization: "Bearer ${GYM_API_KEY}"}
    facts: {member_id: id, plan: plan, renews_on: billing.renews_on}
    recall: [plan]
    wording:
      found:
        es: Tienes el plan {{ plan }} y se renueva el {{ renews_on | day }}.
        en: You are on the {{ plan }} plan, which renews on {{ renews_on | day }}.
      not_found:
        es: No encuentro una membresía con tu teléfono.
        en: I can't find a membership under your phone number.

  cancel_membership:
    description: The customer wants to cancel their membership and leave the gym.
    arguments:
      reason: note
    first: membership_status
    approval: true
    http:
      method: POST
      url: https://api.titan.example/members/{{ member_id }}/cancellations
      headers: {Authorization: "Bearer ${GYM_API_KEY}"}
      body: {reason: "{{ reason }}", approved_by: "{{ decided_by }}"}
    facts: [ends_on]
    wording:
      action:
        es: la baja del plan {{ plan }}
        en: the cancellation of the {{ plan }} plan
      sent:
        es: Listo, tu plan {{ plan }} quedó dado de baja. Puedes venir hasta el {{ ends_on | day }}.
        en: Done, your {{ plan }} plan is cancelled. You can come until {{ ends_on | day }}.

  log_cancellation:
    sheet:
      spreadsheet: 1TitanBajas
      tab: Bajas
      row: ["{{ customer_phone }}", "{{ plan }}", "{{ ends_on }}", "{{ decided_by }}", "{{ customer_message }}"]

  book_class:
    description: The customer wants a place in a class.
    arguments:
      activity: [yoga, spinning]
      day: date
    confirm: in_doubt
    http:
      method: POST
      url: https://api.titan.example/bookings
      headers: {Authorization: "Bearer ${GYM_API_KEY}"}
      body: {phone: "{{ customer_phone }}", activity: "{{ activity }}", day: "{{ day }}"}
    facts: {folio: id}
    wording:
      action:
        es: la reserva de {{ activity }} del {{ day | day }}
        en: the booking of {{ activity }} on {{ day | day }}
      sent:
        es: Tienes lugar en {{ activity }} el {{ day | day }}, con el folio {{ folio }}.
        en: You have a place in {{ activity }} on {{ day | day }}, as booking {{ folio }}.

then:
  cancel_membership.sent: [log_cancellation, notify_support_team]

examples:
  membership_status:
    - ¿qué plan tengo?
    - ¿cuándo se renueva mi membresía?
    - ¿mi membresía sigue activa?
    - when does my membership renew?
    - which plan am I on?
  cancel_membership:
    - quiero cancelar mi membresía
    - dame de baja del gimnasio
    - ya no voy a ir, cancela mi plan
    - quiero darme de baja
    - I want to cancel my membership
    - please end my gym plan
  book_class:
    - resérvame yoga para mañana
    - quiero lugar en spinning el lunes
    - book me into yoga tomorrow
