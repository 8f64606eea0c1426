console:
  other_language: {es: English, en: Español}
  sign_out: {es: Cerrar sesión, en: Sign out}
  pause: {es: Pausar al agente, en: Pause the agent}
  resume: {es: Reanudar, en: Resume}
  paused:
    es: "{{ by }} pausó al agente. Los mensajes nuevos esperan en Pendientes."
    en: "{{ by }} paused the agent. New messages wait in the inbox."
  offline: {es: Sin conexión. Lo que escribiste sigue aquí., en: No connection. What you typed is still here.}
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
