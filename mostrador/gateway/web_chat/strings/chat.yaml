chat:
  title: {es: "Chat con {{ business.name }}", en: "Chat with {{ business.name }}"}
  welcome:
    es: ¡Hola! Soy el asistente automático de {{ business.name }}. ¿En qué te ayudo?
    en: Hi! I'm the automated assistant at {{ business.name }}. How can I help?
  assistant: {es: Asistente, en: Assistant}
  visitor: {es: Inicia sesión para ver tus pedidos, en: Log in to see your orders}
  customer: {es: Tu teléfono termina en, en: Your phone ends in}
  you: {es: Tú, en: You}
  team: {es: "del equipo", en: "from the team"}
  typing: {es: Escribiendo, en: Typing}
  sending: {es: Enviando…, en: Sending…}
  choices: {es: Tu respuesta, en: Your answer}
  message: {es: Mensaje, en: Message}
  placeholder: {es: Escribe tu mensaje, en: Write your message}
  send: {es: Enviar, en: Send}
  close: {es: Cerrar el chat, en: Close the chat}
notice:
  offline:
    es: Sin conexión. Lo que escribas se enviará en cuanto vuelva.
    en: No connection. What you write will be sent when it is back.
  expired:
    es: Tu sesión caducó. Vuelve a abrir el chat desde {{ business.name }}; tu conversación sigue guardada.
    en: Your session has expired. Open the chat again from {{ business.name }}; your conversation is saved.
  invalid:
    es: No pudimos comprobar quién eres. Vuelve a abrir el chat desde {{ business.name }}.
    en: We couldn't verify who you are. Open the chat again from {{ business.name }}.
  too_many:
    es: Hay demasiados mensajes por ahora. El tuyo se enviará en cuanto se pueda.
    en: There are too many messages right now. Yours will be sent as soon as it can be.
  refused:
    es: Ese mensaje no se pudo enviar. Revísalo e inténtalo de nuevo.
    en: That message could not be sent. Check it and try again.
  no_script: {es: El chat necesita JavaScript., en: The chat needs JavaScript.}
