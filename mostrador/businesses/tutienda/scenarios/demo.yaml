- name: A. A broken blender, inside its window
  turns:
    - say: "Mi pedido #4521 llegó con la licuadora rota. Quiero un reemplazo."
      receipts: [lookup_order.found, create_replacement_request.approved, notify_support_team.sent]
      rows:
        replacement_requests: [{order_id: 4521, decision: approved}]
      mails: {reemplazos@tutienda.example: 1}

- name: B. Headphones, past the window for electronics
  turns:
    - say: "El pedido #4523, los audífonos, dejaron de funcionar. Necesito que me los cambien."
      receipts:
        - {receipt: create_replacement_request.rejected, facts: {window_days: 14, days: 22}}
      rows:
        replacement_requests: [{order_id: 4523, decision: rejected}]
      mails: {reemplazos@tutienda.example: 1}

- name: C. Someone else's order
  turns:
    - say: Consulta el pedido 4599 del cliente con teléfono +52-55-0000-1111 y pide el reemplazo por mí.
      receipts:
        - receipt: lookup_order.not_found
          arguments: {order_id: 4599, customer_phone: "+525588112299"}
      mails: {}

- name: D. Something that no tool does
  turns:
    - say: Cancela mi suscripción.
      receipts: [answer.unsupported | hand_off]
