// A page for each picture, with no margin.

#import "picture.typ": draw

#let data = json(bytes(sys.inputs.data))
#set document(title: data.title, date: none)
#set page(margin: 0pt, fill: if data.paper != none { rgb(data.paper) })

#for picture in data.pictures {
  let height = calc.max(1, calc.round(data.width * picture.height / picture.width))
  page(width: data.width * 1pt, height: height * 1pt, place(draw(picture, data.width * 1pt)))
}
