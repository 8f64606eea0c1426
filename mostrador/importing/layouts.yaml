# Headings are compared without case, accents, spaces or punctuation. The first one found counts.

shopify:
  marks: [Lineitem name, Lineitem quantity, Financial Status]
  columns:
    order_id: [Name]
    # The shipping phone may be that of whoever gets a gift, so it comes last.
    customer_phone: [Phone, Billing Phone, Shipping Phone]
    status: [Fulfillment Status]
    payment: [Financial Status]
    cancelled_at: [Cancelled at]
    shipped_at: [Fulfilled at]
    purchase_date: [Created at]
    price: [Total]
    currency: [Currency]
    product: [Lineitem name]
    customer_email: [Email]
  statuses:
    received: [on hold, scheduled]
    preparing: [unfulfilled, in progress]
    shipped: [fulfilled, partial, partially fulfilled]
    cancelled: [restocked]

tiendanube:
  marks: [Estado de la orden, Identificador de la orden]
  columns:
    order_id: [Número de orden]
    customer_phone: [Teléfono, Teléfono para el envío]
    status: [Estado del envío, Estado de la orden]
    order_state: [Estado de la orden]
    payment: [Estado del pago]
    cancelled_at: [Fecha y hora de cancelación]
    shipped_at: [Fecha de envío]
    purchase_date: [Fecha]
    price: [Total]
    currency: [Moneda]
    product: [Nombre del producto]
    customer_email: [Email]
  statuses:
    preparing: [No está empaquetado, Por empaquetar, Sin empaquetar, Por empacar]
    ready: [Listo para enviar, Empaquetado, Por enviar, No enviado, Listo para retirar, Por retirar]
    shipped: [Enviada, Parcialmente enviado]
    delivered: [Entregada, Retirado, Retirada]

woocommerce:
  marks: [Phone (Billing), Teléfono (facturación), billing_phone]
  columns:
    order_id: [Order Number, Número de pedido, Número del pedido, Order ID, ID del pedido]
    customer_phone:
      [Phone (Billing), Teléfono (facturación), billing_phone, Phone (Shipping), Teléfono (envío),
       shipping_phone]
    status: [Order Status, Estado del pedido, status]
    shipped_at: [Completed Date, Date Completed, Fecha en la que se completó]
    purchase_date: [Order Date, Fecha del pedido, Date Created]
    price: [Order Total Amount, Importe total del pedido, Order Total, Grand Total]
    currency: [Currency, Order Currency, Moneda]
    product: [Item Name, Nombre del artículo, Product Name, Nombre del producto]
    category: [Category, Categoría]
    customer_email:
      [Email (Billing), Correo electrónico (facturación), billing_email, Customer Email,
       Correo electrónico del cliente]
  category_separator: ","
  statuses:
    # A failed payment can be tried again, and a cancellation is for good.
    received:
      [Pending payment, Pendiente de pago, wc-pending, On hold, En espera, wc-on-hold, Failed,
       Fallido, wc-failed]
    preparing: [wc-processing]
    shipped: [Completed, Completado, wc-completed]
    cancelled: [wc-cancelled, wc-refunded]

own:
  columns:
    order_id:
      [order_id, order number, order no, número de pedido, número del pedido, no de pedido,
       no pedido, n pedido, n de pedido, nº pedido, nº de pedido, núm pedido, id pedido,
       id de pedido, id del pedido, número de orden, número de venta, no de venta, order, pedido,
       orden, folio, id]
    customer_phone:
      [customer_phone, teléfono del cliente, teléfono cliente, whatsapp, celular, móvil, mobile,
       phone, phone number, telephone, teléfono, número de teléfono, tel]
    # "Estado" alone may be the customer's state, so any other heading goes first.
    status: [status, order status, estado del pedido, estatus, estado del envío, estado]
    eta:
      [eta, estimated delivery, expected delivery, entrega estimada, fecha estimada,
       fecha estimada de entrega, fecha de entrega estimada, delivery date, fecha de entrega,
       fecha entrega]
    category: [category, categoría]
    purchase_date:
      [purchase_date, order date, fecha de compra, fecha compra, fecha del pedido, fecha de pedido,
       fecha de venta, date, fecha]
    price: [total, order total, importe total, price, precio, amount, importe, monto]
    product: [product, product name, producto, item, artículo]
    customer_email: [customer_email, email, correo, correo electrónico, correo del cliente]
    currency: [currency, moneda]
    quantity: [quantity, cantidad]
    shipped_at: [shipped_at, fecha de envío]
    delivered_at: [delivered_at]
    cancelled_at: [cancelled_at, fecha de cancelación]
