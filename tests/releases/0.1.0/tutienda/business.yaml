id: tutienda-0-1-0
name: TuTienda
language: es
region: MX
currency: MXN
time_zone: America/Mexico_City
mail_from: agente@tutienda-0-1-0.example
recipients:
  team: soporte@tutienda.example
  create_replacement_request: reemplazos@tutienda.example
  approver: gerencia@tutienda.example
  owner: gerencia@tutienda.example
specialists:
  support:
    instructions: An online store for home appliances and electronics.
    tools:
    - lookup_order
    - list_orders
    - create_replacement_request
    - cancel_order
replacements:
  window_days: 30
  window_days_by_category:
    electronics: 14
  require_delivered: true
  lost_after_days: 7
  approval_from: 2000.0
approvals:
  approver: Gerencia
  remind_after: 1 second
  expire_after: 36500 days
answers:
  replacement_policy:
    about: warranty, returns, deadlines, what if it arrives broken
    es: Reemplazamos lo que llega dañado o incompleto, o se pierde en el camino. Tienes
      {{ business.replacements.window_days }} días desde la compra {%- for category,
      days in business.replacements.window_days_by_category.items() %} ({{ days }}
      en {{ category | word("category") }}){% endfor %}. Solo dime el número de pedido
      y qué pasó.
    en: We replace what arrives damaged or incomplete, or gets lost on the way. You
      have {{ business.replacements.window_days }} days from the purchase {%- for
      category, days in business.replacements.window_days_by_category.items() %} ({{
      days }} for {{ category | word("category") }}){% endfor %}. Just tell me the
      order number and what happened.
  cancellation_policy:
    es: Puedes pedir la cancelación mientras el pedido no haya salido del almacén.
      Una persona del equipo la revisa y te aviso por aquí.
    en: You can ask to cancel as long as the order has not left the warehouse. Someone
      on the team reviews it and I let you know here.
  shipping:
    es: Enviamos a todo México, y un pedido suele tardar de 2 a 5 días hábiles.
    en: We ship all over Mexico, and an order usually takes 2 to 5 business days.
  payment:
    es: Puedes pagar con tarjeta de crédito o débito, por transferencia o en efectivo
      en tiendas.
    en: You can pay by credit or debit card, by bank transfer, or in cash at convenience
      stores.
  invoice:
    es: Para tu factura, escribe a facturas@tutienda.example con tu número de pedido
      y tu RFC.
    en: For an invoice, write to facturas@tutienda.example with your order number
      and tax ID.
  hours:
    es: Yo atiendo a toda hora. El equipo está de lunes a viernes, de 9:00 a 18:00.
    en: I am here at any hour. The team is in from Monday to Friday, 9:00 to 18:00.
wording:
  category:
    electronics:
      es: electrónica
      en: electronics
    home_appliance:
      es: electrodomésticos
      en: home appliances
