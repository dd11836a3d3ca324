// Draws what `picture_data` in typeset.py gives.

// A picture that is `width` across: its SVG, and over that the lines of text in other fonts.
#let draw(picture, width) = {
  let unit = width / picture.width
  box(width: width, height: picture.height * unit, {
    image(bytes(picture.svg), format: "svg", width: 100%, height: 100%, fit: "stretch")
    for line in picture.lines {
      set text(font: "DejaVu Sans", size: line.size * unit, fill: rgb(line.colour), dir: ltr)
      set text(weight: if line.bold { "bold" } else { "regular" })
      set text(top-edge: "baseline", bottom-edge: "baseline")
      context {
        let length = measure(line.text).width
        let shift = (start: 0%, middle: 50%, end: 100%).at(line.anchor) * length
        let whole = box(width: length, line.text)
        place(top + left, dx: line.x * unit - shift, dy: line.y * unit, whole)
      }
    }
  })
}
