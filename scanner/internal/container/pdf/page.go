package pdf

import (
	"bytes"
	"math"
	"slices"
	"strings"
)

// Distances in multiples of the font's size.
const (
	wordGap      = 0.15
	lineGap      = 0.5
	paragraphGap = 1.9
	// smallestSeen is in points.
	smallestSeen = 1.5
	// invisibleMode is the rendering mode that paints nothing.
	invisibleMode = 3
)

// matrix is an affine transform, in PDF's order.
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m matrix) moved(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y}.then(m) }

// numbers returns the last count operands, and zeros for those that are missing.
func numbers(operands []value, count int) (all matrix) {
	for i, operand := range operands[max(0, len(operands)-count):] {
		all[i] = operand.number
	}
	return all
}

// style is what "q" saves and "Q" restores.
type style struct {
	transform                           matrix
	font                                *font
	size, leading                       float64
	letterSpacing, wordSpacing, stretch float64
	isWhite, isInvisible                bool
}

// page follows the pen over one page, to tell where words, lines and paragraphs end.
type page struct {
	reader *reader
	style
	saved     []style
	pen, line matrix
	// endX and endY are where the last text ended.
	endX, endY float64
	// hasBackdrop is set once anything is painted that white text could be seen against.
	hasBackdrop bool
	depth       int
}

func (r *reader) drawPage(content []byte, resources value) {
	p := page{reader: r, style: style{transform: identity, font: r.font(value{}), size: 12, stretch: 1}, pen: identity, line: identity}
	p.draw(content, resources)
	r.text.Paragraph()
}

// eachOperation calls do with each operator of a stream and the operands before it.
func (r *reader) eachOperation(content []byte, do func(p *parser, operator string, operands []value)) {
	defer func(held int) { r.values = held }(r.values)
	r.values = min(r.values, maxOperands)
	p, values := parser{r, content}, r.values
	var operands []value
	for v := p.next(); v.kind != isEnd; v = p.next() {
		if v.kind != isKeyword {
			operands = append(operands, v)
			continue
		}
		do(&p, v.text, operands)
		operands, r.values = operands[:0], values
	}
}

func (p *page) draw(content []byte, resources value) {
	// A large figure is mostly lines.
	if !slices.ContainsFunc([]string{"Tj", "TJ", "'", `"`, "Do", "ActualText"}, func(operator string) bool { return bytes.Contains(content, []byte(operator)) }) {
		p.hasBackdrop = true
		return
	}
	p.reader.eachOperation(content, func(source *parser, operator string, operands []value) {
		var last value
		if len(operands) > 0 {
			last = operands[len(operands)-1]
		}
		switch operator {
		case "Tj", "TJ":
			p.show(last)
		case "'", `"`:
			p.startLine(0, -p.leading)
			p.show(last)
		case "Tf":
			if len(operands) >= 2 {
				p.chooseFont(operands[len(operands)-2].text, last.number, resources)
			}
		case "Do":
			p.drawForm(p.reader.objectOf(p.reader.get(resources, "XObject").get(last.text)), resources)
		case "BDC":
			// Some readers give this in place of what is drawn. A short one only spells a ligature.
			if actual := decodeText(last.get("ActualText").text); strings.Contains(strings.TrimSpace(actual), " ") {
				p.reader.addParagraph(actual)
			}
		case "ID":
			p.hasBackdrop = true
			source.skipInlineImage()
		default:
			p.move(operator, operands)
			p.restyle(operator, operands, last.number)
		}
	})
}

func (p *page) move(operator string, operands []value) {
	switch to := numbers(operands, 2); operator {
	case "BT":
		p.pen, p.line = identity, identity
	case "Tm":
		p.line = numbers(operands, 6)
		p.pen = p.line
	case "TD":
		p.leading = -to[1]
		p.startLine(to[0], to[1])
	case "Td":
		p.startLine(to[0], to[1])
	case "T*":
		p.startLine(0, -p.leading)
	case "cm":
		p.transform = numbers(operands, 6).then(p.transform)
	}
}

func (p *page) startLine(x, y float64) {
	p.line = p.line.moved(x, y)
	p.pen = p.line
}

func (p *page) restyle(operator string, operands []value, number float64) {
	switch operator {
	case "q":
		if p.saved = append(p.saved, p.style); len(p.saved) > maxOperands {
			panic(stop{errTooDense})
		}
	case "Q":
		if last := len(p.saved) - 1; last >= 0 {
			p.style, p.saved = p.saved[last], p.saved[:last]
		}
	case "TL":
		p.leading = number
	case "Tc":
		p.letterSpacing = number
	case "Tw":
		p.wordSpacing = number
	case "Tz":
		p.stretch = number / 100
	case "Tr":
		p.isInvisible = number == invisibleMode
	case "g", "rg", "k", "sc", "scn":
		// Inks are white at 0, and lights at 1.
		isInk := len(operands) == 4
		p.isWhite = !slices.ContainsFunc(operands, func(v value) bool { return isInk && v.number > 0.02 || !isInk && v.number < 0.98 })
	case "f", "f*", "F", "B", "B*", "b", "b*":
		p.hasBackdrop = p.hasBackdrop || !p.isWhite
	case "sh":
		p.hasBackdrop = true
	}
}

func (p *page) chooseFont(name string, size float64, resources value) {
	chosen := p.reader.get(p.reader.get(resources, "Font"), name)
	if chosen.dict != nil {
		p.reader.fontsByName[name] = chosen
	}
	p.font, p.size = p.reader.font(chosen), size
}

func (p *page) drawForm(form *object, resources value) {
	r := p.reader
	if form == nil || r.get(form.value, "Subtype").text != "Form" {
		p.hasBackdrop, r.hasPictures = true, true
		return
	}
	if p.depth++; p.depth > maxDepth {
		panic(stop{errTooDense})
	}
	before := p.style
	if placed := r.get(form.value, "Matrix").items; len(placed) == len(identity) {
		p.transform = numbers(placed, len(identity)).then(p.transform)
	}
	form.isRead = true
	p.draw(r.decode(form), r.resourcesOr(form.value, resources))
	p.style = before
	p.depth--
}

// show writes a string, or an array of strings and the steps between them.
func (p *page) show(v value) {
	for _, item := range v.items {
		if item.kind == isNumber {
			p.pen = p.pen.moved(-item.number/1000*p.size*p.stretch, 0)
		} else {
			p.show(item)
		}
	}
	if v.kind != isString || v.text == "" {
		return
	}
	height := p.breakBefore()
	codeSize, advance := 1, 0.0
	if p.font.isWide {
		codeSize = 2
	}
	var run strings.Builder
	for raw := v.text; len(raw) >= codeSize; raw = raw[codeSize:] {
		code := codeOf(raw[:codeSize])
		if text, known := p.font.character(code); known {
			p.reader.known++
			p.reader.charge(len(text))
			run.WriteString(text)
		} else {
			p.reader.unknown++
		}
		if advance += p.font.width(code)/1000*p.size + p.letterSpacing; code == ' ' && !p.font.isWide {
			advance += p.wordSpacing
		}
	}
	isTiny := height < smallestSeen && !p.font.hasOwnUnits
	p.reader.text.Write(run.String(), p.isInvisible || isTiny || p.isWhite && !p.hasBackdrop)
	p.pen = p.pen.moved(advance*p.stretch, 0)
	end := p.pen.then(p.transform)
	p.endX, p.endY = end[4], end[5]
}

// breakBefore ends the word, line or paragraph if the pen has jumped, and returns the height of the text.
func (p *page) breakBefore() float64 {
	at := p.pen.then(p.transform)
	height, length := math.Abs(p.size)*math.Hypot(at[2], at[3]), math.Hypot(at[0], at[1])
	dx, dy, em := at[4]-p.endX, at[5]-p.endY, height
	if p.font.hasOwnUnits {
		em = max(em, usualSize)
	}
	along, across := (dx*at[0]+dy*at[1])/length/em, math.Abs(dy*at[0]-dx*at[1])/length/em
	switch text := &p.reader.text; {
	case across > paragraphGap && height >= smallestSeen:
		text.Paragraph()
	case across > lineGap:
		text.Line()
	case along > wordGap || along < -1:
		text.Space()
	}
	return height
}

// usualSize is the size in points that a font with units of its own is taken to have.
const usualSize = 10

// skipInlineImage passes over the bytes up to "EI", which are not syntax.
func (p *parser) skipInlineImage() {
	end := 0
	for end+2 < len(p.rest) && (p.rest[end] != 'E' || p.rest[end+1] != 'I' || !isSpace(p.rest[end+2])) {
		end++
	}
	p.rest = p.rest[end:]
}
