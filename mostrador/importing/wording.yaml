# Why a whole file is refused.
own_table:
  en: This business reads its orders from its own table (`orders_table` in business.yaml), so imported orders would never be used. Change them there.
  es: Este negocio lee los pedidos de su propia tabla (`orders_table` en business.yaml), así que los importados nunca se usarían. Cámbialos allí.
restaurant:
  en: A restaurant's orders are taken and numbered by the agent, so imported ones would clash with them.
  es: Los pedidos de un restaurante los toma y numera el agente, así que los importados chocarían con ellos.
too_large:
  en: The file is larger than the limit of {megabytes} MB. Export it in parts, by date.
  es: El archivo supera el límite de {megabytes} MB. Expórtalo por partes, por fechas.
too_many_rows:
  en: The file has more than the limit of {rows:,} rows. Export it in parts, by date.
  es: El archivo supera el límite de {rows} filas. Expórtalo por partes, por fechas.
unpacks_too_far:
  en: The workbook unpacks to more than the limit of {megabytes} MB. Export it in parts, by date.
  es: El libro descomprimido supera el límite de {megabytes} MB. Expórtalo por partes, por fechas.
too_many_cells:
  en: A sheet reaches cell {cell}, past the limit of {cells:,} cells. Delete the rows and columns around the orders.
  es: Una hoja llega a la celda {cell} y supera el límite de {cells} celdas. Elimina las filas y columnas que sobran.
bad_workbook:
  en: This is not a readable XLSX workbook ({why}). Save it again as XLSX or CSV, without a password.
  es: No es un libro XLSX legible ({why}). Guárdalo de nuevo como XLSX o CSV, sin contraseña.
old_workbook:
  en: This is an old .xls workbook, or one with a password. Save it as XLSX or CSV, without a password.
  es: Es un libro .xls antiguo, o tiene contraseña. Guárdalo como XLSX o CSV, sin contraseña.
not_text:
  en: This is neither an XLSX workbook nor readable text. Save it as XLSX or as CSV UTF-8.
  es: No es un libro XLSX ni texto legible. Guárdalo como XLSX o como CSV UTF-8.
empty:
  en: The file is empty.
  es: El archivo está vacío.
bad_csv:
  en: Row {row} is not valid CSV ({why}). Look for a quotation mark that is not closed or not doubled.
  es: La fila {row} no es CSV válido ({why}). Busca unas comillas sin cerrar o sin duplicar.
no_sheet:
  en: The workbook has no sheet "{sheet}". It has {sheets}.
  es: El libro no tiene la hoja «{sheet}». Tiene {sheets}.
several_sheets:
  en: "Several sheets hold orders ({sheets}). Keep one, or name it under `sheet` in a mapping file."
  es: "Hay pedidos en varias hojas ({sheets}). Deja una, o indícala en `sheet` en un archivo de correspondencias."
no_header:
  en: "None of the first {rows} rows has a heading for the order number. Name that column `order_id`, or give a mapping file with your headings. Only CSV and XLSX are read."
  es: "Ninguna de las primeras {rows} filas tiene un encabezado para el número de pedido. Llama a esa columna `pedido`, o indica tus encabezados en un archivo de correspondencias. Solo se leen CSV y XLSX."
no_such_column:
  en: 'The mapping names the column "{column}", which the file lacks. It has: {headings}.'
  es: "Las correspondencias nombran la columna «{column}», que no está en el archivo. Tiene: {headings}."
column_twice:
  en: Two columns are named "{column}". Rename or delete one.
  es: Hay dos columnas llamadas «{column}». Cambia el nombre de una o elimínala.
no_phone_column:
  en: The file has no column of phones. Customers are recognised by their phone, so nobody could ask about these orders. Export them with phones, or name that column in a mapping file.
  es: El archivo no tiene una columna de teléfonos. Al cliente se le reconoce por su teléfono, así que nadie podría preguntar por estos pedidos. Expórtalos con teléfono, o indica esa columna en un archivo de correspondencias.
no_phones:
  en: No order in the file has a whole phone number for region {region}. Customers are recognised by their phone, so nobody could ask about these orders. Phones need their area code, and those from abroad a + and the country's.
  es: Ningún pedido del archivo tiene un teléfono completo para la región {region}. Al cliente se le reconoce por su teléfono, así que nadie podría preguntar por estos pedidos. Cada teléfono necesita su prefijo de zona, y los extranjeros un + y el del país.
no_orders:
  en: The file has headings and no orders under them.
  es: El archivo tiene encabezados, pero ningún pedido debajo.
dates_both_ways:
  en: The file has dates with the day first ({day_first}) and with the month first ({month_first}). Write them all one way, or set `dates` in a mapping file to list the wrong ones.
  es: El archivo tiene fechas con el día primero ({day_first}) y con el mes primero ({month_first}). Escríbelas todas igual, o indica `dates` en un archivo de correspondencias para ver las erróneas.

# What is wrong with one row.
too_wide:
  en: The row has more cells than there are headings. A value with the separator in it needs quotation marks.
  es: La fila tiene más celdas que encabezados. Un valor que contiene el separador debe ir entre comillas.
no_id:
  en: The order number is missing.
  es: Falta el número de pedido.
bad_id:
  en: This is not an order number, which has letters or digits, and {length} characters at most.
  es: No es un número de pedido, que lleva letras o cifras y {length} caracteres como máximo.
mangled:
  en: A spreadsheet turned this into a number and lost digits. Export the file again and import it unopened, or format the column as text before filling it.
  es: Una hoja de cálculo lo convirtió en número y perdió cifras. Exporta el archivo de nuevo e impórtalo sin abrirlo, o da formato de texto a la columna antes de llenarla.
formula_error:
  en: The cell holds a formula's error instead of a value.
  es: La celda tiene el error de una fórmula en vez de un valor.
bad_phone:
  en: This is not a whole phone number. Write it with its area code, or leave it empty.
  es: No es un teléfono completo. Escríbelo con su prefijo de zona, o déjalo vacío.
bad_date:
  en: This is not a date. Write it like 2026-03-31.
  es: No es una fecha. Escríbela como 2026-03-31.
future_purchase:
  en: This was read as {day}, and a purchase cannot be in the future. Write it like 2026-03-31.
  es: Se leyó como {day}, y una compra no puede estar en el futuro. Escríbela como 2026-03-31.
bad_amount:
  en: This is not an amount of zero or more. Write it like 1299.50.
  es: No es un importe de cero o más. Escríbelo como 1299.50.
unclear_amount:
  en: This could be thousands or decimals. Write it like 1299.50, or set `decimal_mark` in a mapping file.
  es: Podrían ser miles o decimales. Escríbelo como 1299.50, o indica `decimal_mark` en un archivo de correspondencias.
disagrees:
  en: Row {row} gives the same order another value.
  es: La fila {row} da otro valor al mismo pedido.
priced_twice:
  en: Row {row} has a price for the same order. Give the order's total once, or map the column as `line_price`.
  es: La fila {row} ya da un precio al mismo pedido. Pon el total una sola vez, o indica la columna como `line_price`.

# How the file was read.
layout_own: {en: Mostrador's columns, es: Columnas de Mostrador}
layout_mapping: {en: Your mapping, es: Tus correspondencias}
layout_shopify: {en: Shopify export, es: Exportación de Shopify}
layout_woocommerce: {en: WooCommerce export, es: Exportación de WooCommerce}
layout_tiendanube: {en: Tiendanube export, es: Exportación de Tiendanube}
day_first: {en: the day first, es: el día primero}
month_first: {en: the month first, es: el mes primero}
by_file: {en: as other dates in the file show, es: como muestran otras fechas del archivo}
by_mapping: {en: as the mapping says, es: como indican las correspondencias}
by_locale: {en: as is usual in the business's region, es: como es habitual en la región del negocio}
dates_read:
  en: 'Dates have {order}, {why}: "{written}" is {day}.'
  es: "Las fechas llevan {order}, {why}: «{written}» es el {day}."
date_read:
  en: 'Dates: "{written}" is {day}.'
  es: "Fechas: «{written}» es el {day}."
amount_read:
  en: 'Amounts: "{written}" is {amount}.'
  es: "Importes: «{written}» es {amount}."

# What the owner should know. {count} is a number of orders.
no_phone:
  en: "Left out for lack of a whole phone number, since nobody could ask about them: {count} (rows {examples})."
  es: "Quedan fuera por no tener un teléfono completo, pues nadie podría preguntar por ellos: {count} (filas {examples})."
not_an_order:
  en: "Rows passed over as totals or remarks: {count} (rows {examples})."
  es: "Filas omitidas por ser totales o comentarios: {count} (filas {examples})."
other_currency:
  en: "Not in {currency}, so their price is left out: {count} ({examples})."
  es: "No están en {currency}, así que su precio queda fuera: {count} ({examples})."
mixed_categories:
  en: "With items under different replacement windows, so they get no category and staff decide: {count} ({examples})."
  es: "Con artículos de distintos plazos de reemplazo, así que quedan sin categoría y decide el equipo: {count} ({examples})."
unknown_status:
  en: "With a status that the agent does not know, and will say so: {count} ({examples}). Add your words under `statuses` in business.yaml."
  es: "Con un estado que el agente no conoce, y así lo dirá: {count} ({examples}). Añade tus palabras en `statuses` en business.yaml."
status_kept:
  en: "Cancelled or further along here than in the file, so their status stays: {count} ({examples})."
  es: "Cancelados o más avanzados aquí que en el archivo, así que conservan su estado: {count} ({examples})."
taken_as_delivered:
  en: "Taken as delivered because they left at least {days} days ago: {count}."
  es: "Se dan por entregados porque salieron hace al menos {days} días: {count}."
only_shipped:
  en: "Shipped, with no word of arrival (a shop's \"fulfilled\" or \"completed\" only says that an order left): {count}. The agent will say that they are on their way. If yours arrive within N days, import with `--delivered-after N` (\"Take as delivered\" in the console)."
  es: "Enviados, sin constancia de llegada («fulfilled» o «completado» solo dicen que el pedido salió): {count}. El agente dirá que van en camino. Si los tuyos llegan en N días, indícalo en «Dar por entregado»."
shipped_are_refused:
  en: Until they count as delivered, the agent refuses to replace them, because `require_delivered` is on.
  es: Mientras no consten como entregados, el agente rechaza reemplazarlos, porque `require_delivered` está activo.
