console:
  other_language: {es: English, en: Español}
  sign_out: {es: Cerrar sesión, en: Sign out}
  pause: {es: Pausar al agente, en: Pause the agent}
  resume: {es: Reanudar, en: Resume}
  paused:
    es: "{{ by }} pausó al agente. Los mensajes nuevos esperan en Pendientes."
    en: "{{ by }} paused the agent. New messages wait in the inbox."
  offline: {es: Sin conexión. Lo que escribiste sigue aquí., en: No connection. What you typed is still here.}
  resumed: {es: El agente vuelve a responder., en: The agent is answering again.}
  signed_out:
    es: Tu sesión terminó. Entra de nuevo en otra pestaña y podrás enviar lo que escribiste.
    en: Your session has ended. Sign in again in another tab, and you can send what you typed.
  search: {es: Buscar, en: Search}
  search_hint: {es: Teléfono o pedido, en: Phone or order}
  nothing_found:
    es: "No hay nada con «{{ q }}». Prueba con el número de pedido completo o con el teléfono."
    en: 'Nothing matches "{{ q }}". Try the whole order number, or the phone.'
  previous: {es: Anterior, en: Previous}
  next: {es: Siguiente, en: Next}
  page: {es: "Página {{ number }}", en: "Page {{ number }}"}
  note: {es: Nota para el equipo (opcional), en: Note for the team (optional)}
  open_chat: {es: Ver chat, en: Open chat}
  visitor: {es: Visitante sin identificar, en: Unidentified visitor}
  gone: {es: Esta página no existe, en: This page does not exist}
  gone_why: {es: "Se borró, o la dirección no es correcta.", en: "It was erased, or the address is wrong."}
  stale_form:
    es: Este formulario caducó. Recarga la página e inténtalo de nuevo.
    en: This form has expired. Reload the page and try again.
nav:
  inbox: {es: Pendientes, en: Inbox}
  chats: {es: Chats, en: Chats}
  kitchen: {es: Cocina, en: Kitchen}
  menu: {es: Menú, en: Menu}
  orders: {es: Pedidos, en: Orders}
  questions: {es: Preguntas, en: Questions}
  dashboard: {es: Cifras, en: Figures}
login:
  title: {es: Entrar al mostrador, en: Staff sign-in}
  name: {es: Nombre, en: Name}
  password: {es: Contraseña, en: Password}
  enter: {es: Entrar, en: Sign in}
  wrong: {es: El nombre o la contraseña no coinciden., en: The name or the password is wrong.}
  too_many:
    es: Demasiados intentos. Vuelve a probar en 15 minutos.
    en: Too many attempts. Try again in 15 minutes.
  first:
    es: "Todavía no hay cuentas. Crea la primera en el servidor con:"
    en: "There are no logins yet. Create the first on the server with:"
  forgot:
    es: "¿Olvidaste tu contraseña? Se cambia en el servidor con:"
    en: "Forgot your password? It is changed on the server with:"
refusal:
  gone: {es: Eso ya no existe., en: That no longer exists.}
  moved:
    es: Eso cambió mientras lo mirabas, así que no se hizo nada. Revísalo de nuevo.
    en: That changed while you were looking, so nothing was done. Have another look.
  empty: {es: Falta escribir el texto., en: The text is missing.}
  too_long:
    es: "El texto pasa del límite de {{ most }} caracteres."
    en: "The text is over the limit of {{ most }} characters."
  unconfirmed:
    es: El sistema aún no confirma la decisión. Si en un minuto sigue aquí, inténtalo de nuevo.
    en: The system has not confirmed the decision yet. If it is still here in a minute, try again.
  wrong_status: {es: Ese pedido no puede pasar a ese estado desde aquí., en: That order cannot be given that status here.}
  no_label: {es: Elige una de las opciones de la lista., en: Choose one of the listed options.}
  no_title: {es: "Ponle un tema con letras, como «mayoreo».", en: 'Give it a topic in letters, such as "wholesale".'}
  title_taken:
    es: "Ya hay una respuesta sobre «{{ title }}». Agrega la pregunta como ejemplo suyo, o usa otro tema."
    en: 'There is already an answer on "{{ title }}". Add the question as its example, or use another topic.'
channel:
  whatsapp: {es: WhatsApp}
  web: {es: Chat web, en: Web chat}
  api: {es: API}
  mcp: {es: MCP}
  workflow: {es: Interno, en: Internal}
  mail: {es: Correo, en: Mail}
  slack: {es: Slack}
tool:
  lookup_order: {es: Consultar un pedido, en: Look up an order}
  list_orders: {es: Listar pedidos, en: List orders}
  create_replacement_request: {es: Pedir un reemplazo, en: Request a replacement}
  cancel_order: {es: Cancelar un pedido, en: Cancel an order}
  notify_support_team: {es: Avisar al equipo, en: Tell the team}
  notify_customer: {es: Confirmar por correo, en: Confirm by mail}
  ask_approver: {es: Pedir una aprobación, en: Ask for an approval}
  send_reply: {es: Enviar la respuesta, en: Send the reply}
  answer: {es: Responder, en: Answer}
  ask: {es: Preguntar, en: Ask}
  acknowledge: {es: Acusar recibo, en: Acknowledge}
  propose: {es: Pedir confirmación, en: Ask to confirm}
  hand_off: {es: Pasar a una persona, en: Hand to a person}
  check_menu: {es: Consultar el menú, en: Check the menu}
  check_hours: {es: Consultar el horario, en: Check the hours}
  check_promotions: {es: Consultar promociones, en: Check the offers}
  check_points: {es: Consultar puntos, en: Check points}
  check_delivery: {es: Consultar el reparto, en: Check delivery}
  quote_order: {es: Cotizar un pedido, en: Quote an order}
  place_order: {es: Tomar un pedido, en: Place an order}
  file_complaint: {es: Registrar una queja, en: File a complaint}
# A tool's outcomes and choices. One that is not here shows as it is named.
term:
  found: {es: encontrado, en: found}
  not_found: {es: no encontrado, en: not found}
  listed: {es: lista, en: listed}
  none: {es: ninguno, en: none}
  approved: {es: aprobado, en: approved}
  rejected: {es: rechazado, en: rejected}
  denied: {es: no autorizado, en: denied}
  expired: {es: vencido, en: expired}
  pending_approval: {es: espera aprobación, en: awaits approval}
  already_pending: {es: ya esperaba, en: already waiting}
  existing: {es: ya existía, en: already there}
  cancelled: {es: cancelado, en: cancelled}
  already_cancelled: {es: ya cancelado, en: already cancelled}
  too_late: {es: demasiado tarde, en: too late}
  passed_on: {es: pasó al equipo, en: passed to the team}
  already_passed_on: {es: ya estaba con el equipo, en: already with the team}
  accepted: {es: aceptado, en: accepted}
  declined: {es: dijo que no, en: declined}
  refused: {es: no aceptado, en: refused}
  repeated: {es: repetido, en: repeated}
  stopped: {es: detenido, en: stopped}
  unavailable: {es: no disponible, en: unavailable}
  gone: {es: ya no existe, en: no longer exists}
  nothing_pending: {es: nada por confirmar, en: nothing to confirm}
  attachment: {es: archivo adjunto, en: attachment}
  placed: {es: tomado, en: placed}
  opened: {es: caso abierto, en: case opened}
  raised: {es: caso agravado, en: case raised}
  unclear: {es: estado incierto, en: status unclear}
  already_open: {es: caso ya abierto, en: case already open}
  confirm: {es: espera un sí, en: awaits a yes}
  sent: {es: enviado, en: sent}
  queued: {es: en cola, en: queued}
  sending: {es: sin confirmar, en: unconfirmed}
  failed: {es: falló, en: failed}
  unknown: {es: en duda, en: in doubt}
  greeting: {es: saludo, en: greeting}
  thanks: {es: gracias, en: thanks}
  goodbye: {es: despedida, en: goodbye}
  unsupported: {es: no puede ayudar, en: cannot help}
  replacement_policy: {es: política de cambios, en: replacement policy}
  cancellation_policy: {es: política de cancelación, en: cancellation policy}
  complaints_policy: {es: política de quejas, en: complaints policy}
  shipping: {es: envíos, en: shipping}
  payment: {es: formas de pago, en: payment}
  invoice: {es: facturas, en: invoices}
  hours: {es: horario, en: hours}
  location: {es: ubicación, en: location}
  seating: {es: mesas y local, en: seating}
  catering: {es: eventos, en: catering}
  order_id: {es: qué pedido, en: which order}
  problem: {es: qué pasó, en: what happened}
  items: {es: qué quiere pedir, en: what to order}
  clarify: {es: qué quiso decir, en: what they meant}
  which: {es: cuál de dos, en: which of two}
  person: {es: lo pide el cliente, en: on request}
  refund: {es: reembolso, en: refund}
  legal: {es: asunto legal, en: legal matter}
  injury: {es: lesión, en: injury}
  other: {es: otro asunto, en: something else}
  cold_food: {es: comida fría, en: cold food}
  wrong_order: {es: pedido equivocado, en: wrong order}
  late_delivery: {es: entrega tardía, en: late delivery}
  bad_service: {es: mal servicio, en: bad service}
  very_high: {es: muy alta, en: very high}
  high: {es: alta, en: high}
  medium: {es: media, en: medium}
  low: {es: baja, en: low}
