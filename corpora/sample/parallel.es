La farera y la gansa
Odalie Brinewick cuidaba el faro en una roca que ningún mapa mostraba.
Una noche de tormenta encontró una gansa delante de su puerta.
El ave se había herido el ala y estaba demasiado cansada para graznar.
Odalie la llevó adentro y le dio lo que quedaba de su pan.
En primavera la gansa ya podía volar, pero se negó a dejar a la farera.
Ahora se sienta en lo alto del faro y grita cada vez que ve niebla.
Los marineros dicen que confían más en la gansa que en la lámpara.
Odalie nunca los ha perdonado.

El puente del trol seguirá abierto
El concejo de Mossmere decidió el martes que reparará el viejo puente.
El trol que vive debajo de él se había quejado de la caída de piedras.
Dijo al concejo que no dormía desde el otoño.
La alcaldesa admitió que había ignorado sus cartas.
Estaban escritas en losas de granito y ella no podía levantarlas.
La obra empezará en mayo y costará al pueblo doscientas coronas.
Hasta que esté terminada, el trol se alojará con la alcaldesa, que le ha ofrecido su sótano.

Una carta desde la Luna
Querida abuela: he llegado bien a la estación y ya echo de menos tu sopa.
Mi cuarto es pequeño, pero tiene una ventana redonda.
Lo comparto con un robot que se hace llamar Botón.
Botón es muy educado, aunque zumba toda la noche.
Ayer me enseñó el invernadero, donde plantamos tus judías.
La jardinera cree que aquí crecerán el doble.
Me ha prometido el primer puñado, y yo te lo enviaré.
Por favor, dile al gato que no lo he olvidado.

Cómo cuidar una masa madre
Una masa madre está viva y necesita comer con regularidad.
Guárdala en un frasco que no cierre del todo.
El frasco debe ser grande, porque la masa duplicará su tamaño.
Cada mañana, toma un poco de harina y mézclala con agua tibia.
Añade esa pasta a la masa y déjala reposar.
Pronto verás pequeñas burbujas.
Indican que las levaduras están haciendo su trabajo.
Si la masa huele a vinagre, tiene hambre.
Muchos principiantes la tiran entonces, porque creen que la han matado.

El zorro que vendía sombra
Un verano caluroso, un zorro declaró que era dueño del único roble del valle.
Las ovejas tenían que pagarle si querían tumbarse a su sombra.
Una vieja tortuga compró toda la sombra y pidió un contrato.
El zorro lo firmó sin leerlo.
Al atardecer la sombra creció hasta que cubrió su madriguera.
La tortuga se instaló enseguida y trajo consigo a todas las ovejas.
Tras tres noches sin dormir, el zorro les devolvió su dinero.

El inspector Quillfeather y la campana desaparecida
La campana de la escuela desapareció el lunes, aunque pesaba tanto como un ternero.
El inspector Quillfeather interrogó primero a los alumnos.
Juraron que no sabían nada, y él les creyó.
Luego notó que la maestra escondía las manos.
Estaban cubiertas de óxido.
«Solo quería dormir hasta tarde por una vez», suspiró.
Llevó al inspector a su jardín, donde la campana estaba bajo una manta.
Él cerró su libreta y le prometió que no la encontraría antes del viernes.

El pulpo
El pulpo no tiene huesos, así que puede pasar por grietas muy estrechas.
Sus ocho brazos llevan cientos de ventosas, que saborean todo lo que tocan.
Cuando se acerca un enemigo, el animal cambia de color.
Si el enemigo aún lo ve, huye tras una nube de tinta.
La hembra pone sus huevos en una cueva y los vigila durante semanas.
Casi nunca sale de la cueva y deja de comer.
Cuando nacen las crías, tienen que buscar solas su alimento.

Los gigantes pierden la final
Los enanos de Copperdeep ganaron la copa el domingo, aunque nunca habían llegado a una final.
Los gigantes empezaron bien, pero perdían de vista el balón una y otra vez.
Su portero lo pisó dos veces y tuvo que disculparse ante el árbitro.
En el último minuto, Brunna Flintbraid corrió entre sus piernas y marcó.
«Lo ensayamos todo el invierno», dijo la capitana, que dedicó el gol a su madre.
Los gigantes les llevaron la copa a casa a los ganadores, porque pesaba demasiado para ellos.

El aprendiz del relojero
El maestro Tockleby tenía un reloj que andaba hacia atrás.
Le había prohibido a su aprendiz darle cuerda.
Pero una tarde el muchacho rompió un jarrón valioso y tuvo miedo de su maestro.
Descolgó la llave de su gancho y la giró tres veces.
Los pedazos se alzaron del suelo y volvieron a unirse.
Cuando el anciano volvió a casa, miró el jarrón largo rato.
«Yo mismo lo he roto once veces», dijo, y colgó la llave.

Dos noches en la posada encantada
Mi hermana y yo elegimos esta posada porque anuncia un fantasma auténtico.
Lo esperamos hasta medianoche, pero no apareció.
La posadera explicó que se había resfriado.
Nos ofreció una habitación más barata y la aceptamos.
Las camas eran viejas, pero estaban limpias.
La segunda noche el fantasma por fin agitó sus cadenas y luego estornudó.
A mi hermana le dio tanta pena que le regaló su bufanda.
Recomiendo la posada por su desayuno.

La reina que contaba estrellas
La reina Ysolmira no podía dormir, así que ordenó a sus astrónomos contar las estrellas.
Trabajaron durante siete años y llenaron cuarenta libros.
La reina los leyó todos, pero siguió despierta.
Por fin un pastor llegó al palacio y pidió verla.
Dijo que los astrónomos habían cometido un error y que ella misma debía contar las estrellas.
Ella lo siguió hasta su prado y se tumbó en la hierba.
Solo llegó hasta noventa.

Diario del dirigible Marigold
Salimos del puerto al amanecer y subimos por encima de las nubes.
A mediodía el motor empezó a toser, y una hora después se paró.
Nuestra mecánica lo abrió y encontró un nido con cuatro golondrinas jóvenes.
Se niega a moverlas hasta que puedan volar.
El capitán le gritó, pero ahora caza moscas a escondidas para los pájaros.
El viento nos empuja hacia el sur y no parece que vaya a cambiar.
A los pasajeros se les ha dicho que disfrutan de una excursión gratuita.

Una fábrica de escobas retira su último modelo
La empresa Thistle & Twig anunció ayer que retira su escoba más rápida.
Varias brujas habían denunciado que vuelve a casa sin ellas.
Una clienta contó que había pasado dos noches en un campanario.
Ahora exige que le devuelvan su dinero.
El director de la empresa culpó a la madera, que había comprado en un bosque encantado.
Cree que simplemente siente nostalgia.
La compañía prevé pérdidas este año, pero no despedirá a ninguno de sus trabajadores.

Los hermanos y el pozo
Dos hermanos heredaron un campo y lo dividieron con un muro.
El mayor se quedó con el pozo, pero no tenía cubo.
El menor tenía un cubo y no quería prestarlo.
Todo el verano vieron cómo se secaban sus plantas.
Sus hijas, que jugaban juntas en secreto, acabaron perdiendo la paciencia.
Cada noche pasaban el cubo por encima del muro y lo llenaban en el pozo.
El campo volvió a ponerse verde, y los hermanos todavía creen que los salvó el rocío.

Entrevista con un dragón jubilado
El dragón Emberwold nos recibe en su cueva, que acaba de pintar de amarillo.
«¿Echa de menos su tesoro?», le preguntamos.
«Lo vigilé durante seis siglos y me destrozó la espalda», responde.
El año pasado regaló el oro a una princesa que quería construir un hospital.
Ella lo visita cada domingo y siempre le gana al ajedrez.
A veces todavía vienen caballeros, porque no se han enterado de la noticia.
Emberwold les prepara un té y los manda a casa.

La vida de un río
Un río suele empezar como un manantial que un niño podría tapar con una mano.
En las montañas corre deprisa y arranca piedras de su lecho.
Las arrastra cuesta abajo hasta que se convierten en arena.
En la llanura el río pierde velocidad y suelta su carga.
Los campesinos aprecian ese suelo, porque hace fértiles sus campos.
Pero también temen las crecidas que lo traen.
Por eso construyen diques y los reparan cada año.

El robot de la biblioteca
La biblioteca de Fennelgate compró un robot para ordenar sus libros.
Al principio la máquina trabajaba deprisa, pero luego empezó a leerlos.
La bibliotecaria la encontró una mañana detrás de un estante con un libro en las manos.
Faltaba la última página, y el robot la había buscado toda la noche.
La bibliotecaria conocía el libro, pero no le gustaba su final.
Así que le contó al robot uno mejor.
Él le dio las gracias y volvió a su trabajo.

El tribunal da la razón al espantapájaros
Un espantapájaros ha demandado al granjero que lo emplea.
Alegó que no había tenido un día libre en nueve años.
El granjero respondió que le había dado su mejor sombrero.
La jueza examinó el sombrero y encontró en él seis agujeros.
Después escuchó a tres cuervos, que elogiaron al espantapájaros por su paciencia.
Reconocieron que nunca le habían tenido miedo.
Ahora el granjero debe ponerse él mismo en su campo los domingos.
Ha anunciado que recurrirá.

El piano de la sirena
Un piano cayó de un barco y se hundió hasta el fondo de la bahía.
La sirena Nerissel lo encontró y aprendió sola a tocarlo.
Su padre detestaba el ruido, así que escondió el instrumento en un naufragio.
Pero las ballenas se habían encariñado con su música y fueron a quejarse.
Cantaron bajo su ventana hasta que él cedió.
Él mismo devolvió el piano y pidió a su hija que lo perdonara.
Hoy le pasa las páginas.

Un discurso a los ratones
Queridos amigos, todos sabéis por qué os he reunido.
El panadero ha comprado una gata y la deja dormir junto a nuestra puerta.
Nuestros antepasados querían ponerles un cascabel a esos animales, pero nunca encontraron un voluntario.
Mi tía tiene un plan mejor y ya lo ha probado.
Ha descubierto que la gata adora la nata y que ronca después de cada comida.
Si la alimentamos bien, siempre oiremos dónde está.
Os pido que votéis a favor de este plan.
