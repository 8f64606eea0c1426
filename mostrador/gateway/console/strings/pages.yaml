inbox:
  clear: {es: Todo al día. Nada espera a una persona., en: All clear. Nothing is waiting for a person.}
  chats: {es: Clientes que esperan, en: Customers waiting}
  approvals: {es: Por aprobar, en: To approve}
  deliveries: {es: Envíos por revisar, en: Deliveries to check}
  unanswered: {es: "{{ count }} sin responder", en: "{{ count }} unanswered"}
  expires: {es: Vence, en: Expires}
  approve: {es: Aprobar, en: Approve}
  deny: {es: Rechazar, en: Deny}
  decided:
    es: "{{ 'Aprobado' if state == 'approved' else 'Rechazado' }}. El agente le dirá al cliente cómo termina."
    en: "{{ 'Approved' if state == 'approved' else 'Denied' }}. The agent will tell the customer how it ends."
  decided_before:
    es: "{% if state == 'expired' %}La solicitud ya había vencido.{% else %}{{ by or 'Alguien' }} ya la había {{ 'aprobado' if state == 'approved' else 'rechazado' }}.{% endif %}"
    en: "{% if state == 'expired' %}The request had already expired.{% else %}{{ by or 'Someone' }} had already {{ state }} it.{% endif %}"
  is_failed: {es: No se envió., en: It was not sent.}
  is_unknown:
    es: No se sabe si llegó. Compruébalo antes de enviarlo otra vez.
    en: Nobody knows whether it arrived. Check before you send it again.
  is_sending:
    es: Salió, pero aún no se logra confirmar. Compruébalo antes de enviarlo otra vez.
    en: It left, but cannot be confirmed yet. Check before you send it again.
  is_queued: {es: Todavía no sale. Se sigue intentando., en: It has not gone yet. It is still being tried.}
  arrived: {es: Sí llegó, en: It arrived}
  resend: {es: Enviar otra vez, en: Send again}
  dismiss: {es: Descartar, en: Dismiss}
  did_arrived: {es: Quedó como entregado., en: It is marked as delivered.}
  did_resend: {es: Se está enviando otra vez., en: It is being sent again.}
  did_dismiss: {es: Descartado. No se intentará más., en: Dismissed. It will not be tried again.}
chat:
  none: {es: Aquí aparecerán los chats en cuanto escriba un cliente., en: Chats appear here as soon as a customer writes.}
  held_by: {es: "Atiende {{ by }}", en: "With {{ by }}"}
  held:
    es: "Atiende {{ by }}. Si nadie escribe, el agente vuelve {{ when }}."
    en: "{{ by }} has this chat. If nobody writes, the agent is back {{ when }}."
  with_agent: {es: "Atiende el agente. Si escribes, el chat pasa a ti.", en: "The agent has this chat. If you write, it is yours."}
  take: {es: Tomar el chat, en: Take over}
  hand_back: {es: Devolver al agente, en: Hand back}
  close_case: {es: Cerrar el caso, en: Close the case}
  handed_back: {es: El chat vuelve al agente., en: The chat is back with the agent.}
  orders: {es: Sus pedidos, en: Their orders}
  write: {es: Escribe al cliente, en: Write to the customer}
  send: {es: Enviar, en: Send}
  agent: {es: Agente, en: Agent}
  earlier: {es: Ver mensajes anteriores, en: Show earlier messages}
  no_text: {es: Sin texto, en: No text}
  location: {es: Ubicación, en: Location}
  file: {es: Archivo adjunto, en: Attachment}
  file_missing: {es: todavía no se ha podido descargar, en: not downloaded yet}
proof:
  count:
    es: "{{ count }} comprobante{{ 's' if count != 1 }}"
    en: "{{ count }} receipt{{ 's' if count != 1 }}"
  interrupted: {es: sin respuesta del agente, en: no reply from the agent}
  route: {es: "Asignado a {{ leads }} · prioridad {{ priority }}", en: "Routed to {{ leads }} · {{ priority }} priority"}
  arguments: {es: Argumentos, en: Arguments}
  result: {es: Resultado, en: Result}
  decided_by: {es: Decidió, en: Decided by}
  specialist: {es: Especialista, en: Specialist}
  row: {es: Registro, en: Row}
  mail: {es: Ver el correo, en: See the mail}
  run: {es: Ver en Temporal, en: See in Temporal}
# A model shows under its own name.
decider:
  built-in: {es: El clasificador integrado, en: The built-in decider}
  system: {es: Una regla, en: A rule}
  staff: {es: El equipo, en: Staff}
  operator: {es: Quien opera el sistema, en: An operator}
orders:
  requests: {es: Reemplazos, en: Replacements}
  import: {es: Importar, en: Import}
  none: {es: Todavía no hay pedidos., en: There are no orders yet.}
  no_requests: {es: Nadie ha pedido un reemplazo., en: Nobody has asked for a replacement.}
  elsewhere:
    es: Los pedidos están en la base de datos de tu tienda y se cambian allí.
    en: The orders are in your shop's own database, and are changed there.
  mark_shipped: {es: Marcar enviado, en: Mark shipped}
  mark_delivered: {es: Marcar entregado, en: Mark delivered}
  marked: {es: "Pedido {{ order_id }}: {{ word }}.", en: "Order {{ order_id }}: {{ word }}."}
  request: {es: "Solicitud #{{ id }} · pedido {{ order_id }}", en: "Request #{{ id }} · order {{ order_id }}"}
  override: {es: Aprobar de todos modos, en: Approve anyway}
questions:
  open: {es: Sin respuesta, en: Unanswered}
  taught: {es: Lo que le enseñaron, en: What it was taught}
  none: {es: No hay preguntas sin responder., en: There are no unanswered questions.}
  nothing_taught: {es: Aquí aparecerán los ejemplos y las respuestas que agregues., en: The examples and answers that you add appear here.}
  as_example: {es: Es algo que el agente ya sabe hacer, en: It is something the agent already does}
  as_answer: {es: Necesita una respuesta nueva, en: It needs a new answer}
  example: {es: "La pregunta, sin datos personales", en: "The question, without personal details"}
  label: {es: Qué debe hacer, en: What it should do}
  title: {es: Tema, en: Topic}
  es: {es: Respuesta en español, en: Answer in Spanish}
  en: {es: Respuesta en inglés, en: Answer in English}
  one_is_enough: {es: Basta con un idioma., en: One language is enough.}
  save_example: {es: Guardar ejemplo, en: Save example}
  save_answer: {es: Guardar respuesta, en: Save answer}
  learnt: {es: Guardado. El agente lo usará en unos segundos., en: Saved. The agent will use it in a few seconds.}
  remove: {es: Quitar, en: Remove}
  remove_answer: {es: Quitar todo, en: Remove all}
  removed: {es: Se quitó., en: Removed.}
figures:
  days: {es: "{{ count }} días", en: "{{ count }} days"}
  counting: {es: Calculando…, en: Counting…}
  nothing: {es: Nada en este periodo., en: Nothing in this period.}
  no_model: {es: No se usó ningún modelo en este periodo., en: No model was used in this period.}
  conversations: {es: Conversaciones, en: Conversations}
  resolved: {es: Resueltas sin una persona, en: Resolved without a person}
  the_rest: {es: Las demás, en: The rest}
  resolved_of: {es: "{{ part }} de {{ whole }}", en: "{{ part }} of {{ whole }}"}
  daily: {es: "{{ count }} al día", en: "{{ count }} a day"}
  reply_time: {es: Tiempo de respuesta, en: Reply time}
  median: {es: "Mediana, en segundos", en: "Median, in seconds"}
  slow: {es: "95 % en {{ time }} o menos", en: "95% within {{ time }}"}
  model_calls: {es: Llamadas al modelo, en: Model calls}
  tokens: {es: Tokens, en: Tokens}
  sales: {es: Ventas, en: Sales}
  orders: {es: "{{ count }} pedido{{ 's' if count != '1' }}", en: "{{ count }} order{{ 's' if count != '1' }}"}
  outcomes: {es: Resultados, en: Outcomes}
