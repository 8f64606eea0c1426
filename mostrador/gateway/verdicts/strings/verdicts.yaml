verdict:
  title: {es: "Aprobación {{ number }}", en: "Approval {{ number }}"}
  question: {es: "¿Apruebas {{ action }}?", en: "Do you approve {{ action }}?"}
  price: {es: Importe, en: Amount}
  reason: {es: Motivo, en: Reason}
  customer: {es: Cliente, en: Customer}
  customer_message: {es: Escribió, en: They wrote}
  expires: {es: Vence, en: Expires}
  note: {es: Nota, en: Note}
  optional: {es: opcional, en: optional}
  approved: {es: "Aprobada{% if by %} por {{ by }}{% endif %}.", en: "Approved{% if by %} by {{ by }}{% endif %}."}
  denied: {es: "Rechazada{% if by %} por {{ by }}{% endif %}.", en: "Denied{% if by %} by {{ by }}{% endif %}."}
  expired: {es: Venció sin que nadie decidiera., en: It expired before anyone decided.}
  recorded:
    es: Tu decisión quedó registrada. El cliente sabrá por el chat cómo termina.
    en: Your decision is recorded. The customer will hear in the chat how it ends.
  too_late:
    es: La solicitud ya estaba cerrada, así que este clic no cambió nada.
    en: The request was already closed, so this click changed nothing.
  unconfirmed:
    es: No pudimos confirmar que tu decisión quedara registrada. Vuelve a pulsar el botón en un momento; solo cuenta una vez.
    en: We could not confirm that your decision was recorded. Press the button again in a moment; it counts only once.
  unknown_title: {es: Este enlace no es válido, en: This link is not valid}
  unknown:
    es: Puede que esté incompleto o que sea muy antiguo. Lo que sigue pendiente está en la consola.
    en: It may be incomplete or very old. Whatever is still waiting is in the console.
  console: {es: Abrir la consola, en: Open the console}
slack:
  record:
    es: "Aprobación {{ approval_id }}: {{ action }}. Cliente: {{ customer }}"
    en: "Approval {{ approval_id }}: {{ action }}. Customer: {{ customer }}"
  slow:
    es: Tu decisión aún no queda registrada. Si los botones siguen ahí en un minuto, vuelve a pulsar.
    en: Your decision is not recorded yet. If the buttons are still there in a minute, press again.
  not_allowed:
    es: No estás entre quienes pueden decidir. Pide que añadan {{ user }} a approvals.slack_approvers.
    en: You are not among those who may decide. Ask to have {{ user }} added to approvals.slack_approvers.
