codec:
  title: {es: Leer historiales cifrados, en: Read encrypted histories}
  address: {es: Tu dirección de códec, en: Your codec address}
  steps:
    es: >-
      En Temporal, abre «Codec Server» (el icono de los lentes), elige «Use my browser setting»,
      pega esta dirección y pulsa «Apply».
    en: >-
      In Temporal, open “Codec Server” (the glasses icon), choose “Use my browser setting”,
      paste this address and press “Apply”.
  open: {es: Abrir Temporal, en: Open Temporal}
  private:
    es: No la compartas. Deja de servir cuando termina tu sesión en esta consola.
    en: Do not share it. It stops working when your session in this console ends.
