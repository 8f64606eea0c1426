import:
  title: {es: Importar pedidos, en: Import orders}
  about:
    es: >-
      Un CSV o XLSX de Shopify, WooCommerce o Tiendanube, o tu propia hoja con las columnas pedido,
      teléfono, estado, fecha de compra, precio y producto. Puedes importar el mismo archivo otra vez sin riesgo.
    en: >-
      A CSV or XLSX from Shopify, WooCommerce or Tiendanube, or your own sheet with the columns order,
      phone, status, purchase date, price and product. Importing the same file again is safe.
  file: {es: Archivo de pedidos, en: Orders file}
  mapping: {es: Archivo de correspondencias (opcional), en: Mapping file (optional)}
  delivered_after:
    es: "Dar por entregado: días desde el envío (opcional)"
    en: "Take as delivered: days after shipping (optional)"
  preview: {es: Vista previa, en: Preview}
  write: {es: Importar, en: Import}
  progress: {es: Avance, en: Progress}
  not_yet: {es: Todavía no se guarda nada., en: Nothing is saved yet.}
  done: {es: Importado., en: Imported.}
  counts:
    es: "Nuevos: {{ new }} · Con cambios: {{ changed }} · Sin cambios: {{ unchanged }}"
    en: "New: {{ new }} · Changed: {{ changed }} · Unchanged: {{ unchanged }}"
  unknown: {es: sin estado conocido, en: no known status}
  errors:
    es: "No se importó nada. Errores por corregir: {{ count }}. Aquí se muestran {{ listed }}."
    en: "Nothing was imported. Errors to mend: {{ count }}, of which {{ listed }} are listed."
  row: {es: "Fila {{ row }}", en: "Row {{ row }}"}
  too_large:
    es: "Aquí caben hasta {{ megabytes }} MB. Exporta el archivo por partes, por fechas."
    en: "This page takes up to {{ megabytes }} MB. Export the file in parts, by date."
  cut_off:
    es: Se cortó la conexión o el archivo cambió. Elígelo de nuevo; repetir una importación es seguro.
    en: The connection was lost or the file has changed. Choose it again; repeating an import is safe.
  own_table:
    es: Este negocio lee los pedidos de su propia tabla, así que aquí no hay nada que importar.
    en: This business reads its orders from its own table, so there is nothing to import here.
  restaurant:
    es: Los pedidos de un restaurante los toma el agente, así que aquí no hay nada que importar.
    en: A restaurant's orders are taken by the agent, so there is nothing to import here.
