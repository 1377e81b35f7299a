package pdf

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/pdfcpu/pdfcpu/pkg/filter"
)

// maxStream is the most that one stream decodes to.
const maxStream = 64 << 20

var errLargeStream = errors.New("it is a PDF with a stream of more than 64 MiB")

// object is a numbered value, and the stream that follows it.
type object struct {
	value
	hasStream bool
	// stream runs to the end of the file, as its length may be an object that comes later.
	stream []byte
	isRead bool
}

// findObjects reads each "N G obj", also inside a stream, where a table could point too.
func (r *reader) findObjects(content []byte) {
	streamEnd := 0
	for at := 0; ; {
		found := bytes.Index(content[at:], []byte("obj"))
		if found < 0 {
			return
		}
		number, ok := numberBefore(content[max(0, at+found-longestHeader) : at+found])
		if at += found + len("obj"); !ok {
			continue
		}
		p := parser{r, content[at:]}
		o := &object{value: p.next()}
		if p.skipSpace(); o.dict != nil && p.take("stream") {
			p.rest = bytes.TrimLeft(p.rest, " ")
			p.take("\r")
			p.take("\n")
			o.hasStream, o.stream = true, p.rest
		}
		r.charge(len(content) - at - len(p.rest))
		r.all = append(r.all, o)
		// An attached PDF that is not compressed has numbers of its own.
		if isInside := at < streamEnd; !isInside || r.byNumber[number] == nil {
			r.byNumber[number] = o
		}
		if o.hasStream {
			streamEnd = max(streamEnd, len(content)-len(o.stream)+len(r.rawStream(o)))
		}
	}
}

const longestHeader = 256

// numberBefore reads the "N G " that ends text.
func numberBefore(text []byte) (int, bool) {
	const digits = "0123456789"
	text = bytes.TrimRight(text, spaces)
	beforeGeneration := bytes.TrimRight(text, digits)
	upToNumber := bytes.TrimRight(beforeGeneration, spaces)
	number, err := strconv.Atoi(string(upToNumber[len(bytes.TrimRight(upToNumber, digits)):]))
	return number, err == nil && len(beforeGeneration) < len(text)
}

// rawStream believes a stream's length only if the stream ends there.
func (r *reader) rawStream(o *object) []byte {
	const end = "endstream"
	if length := r.get(o.value, "Length").number; length > 0 && length <= float64(len(o.stream)) {
		after := o.stream[int(length):]
		if bytes.HasPrefix(bytes.TrimLeft(after[:min(len(after), 2*len(end))], spaces), []byte(end)) {
			return o.stream[:int(length)]
		}
	}
	raw, _, _ := bytes.Cut(o.stream, []byte(end))
	// Searching is far cheaper than reading.
	r.charge(len(raw) / 8)
	return raw
}

// openObjectStreams adds the objects that are packed in streams. Each takes its stream's place in the order.
func (r *reader) openObjectStreams() {
	place := make(map[*object]int, len(r.all))
	for i, o := range r.all {
		place[o] = i
	}
	for i, packed := range slices.Clone(r.all) {
		if !packed.hasStream || packed.get("First").kind == isNull {
			continue
		}
		packed.isRead = true
		content := r.decode(packed)
		first, count := r.get(packed.value, "First").number, r.get(packed.value, "N").number
		for index := (parser{r, content}); count > 0; count-- {
			number, offset := index.next(), index.next()
			start := first + offset.number
			if isInside := start >= 0 && start <= float64(len(content)); offset.kind != isNumber || !isInside {
				r.fault = errBroken
				break
			}
			p := parser{r, content[int(start):]}
			o := &object{value: p.next()}
			r.all, place[o] = append(r.all, o), i
			if earlier := r.byNumber[int(number.number)]; earlier == nil || place[earlier] < i {
				r.byNumber[int(number.number)] = o
			}
		}
	}
}

func (r *reader) objectOf(v value) *object {
	if v.kind != isReference {
		return nil
	}
	return r.byNumber[int(v.number)]
}

func (r *reader) resolve(v value) value {
	if o := r.objectOf(v); o != nil {
		return o.value
	}
	return v
}

func (r *reader) get(v value, key string) value { return r.resolve(v.get(key)) }

// listOf returns the items of an array, or else the value alone.
func (r *reader) listOf(v value) []value {
	if v = r.resolve(v); v.kind == isArray || v.kind == isNull {
		return v.items
	}
	return []value{v}
}

var shortFilterNames = map[string]string{
	"Fl": filter.Flate, "LZW": filter.LZW, "A85": filter.ASCII85, "AHx": filter.ASCIIHex, "RL": filter.RunLength,
}

// filterCost is what setting a filter up is charged.
const filterCost = 1 << 10

// decode returns a stream's content, or notes the fault and returns nothing.
func (r *reader) decode(o *object) []byte {
	if !o.hasStream {
		return nil
	}
	content, settings := r.rawStream(o), r.listOf(o.get("DecodeParms"))
	r.charge(len(content))
	for i, named := range r.listOf(o.get("Filter")) {
		name := r.resolve(named).text
		if long, ok := shortFilterNames[name]; ok {
			name = long
		}
		parameters := map[string]int{}
		for _, key := range []string{"Predictor", "Colors", "BitsPerComponent", "Columns", "EarlyChange"} {
			if i < len(settings) && r.resolve(settings[i]).get(key).kind != isNull {
				parameters[key] = int(r.get(r.resolve(settings[i]), key).number)
			}
		}
		r.charge(filterCost)
		if content = r.applyFilter(name, parameters, content); content == nil {
			break
		}
	}
	return content
}

func (r *reader) applyFilter(name string, parameters map[string]int, encoded []byte) []byte {
	if len(bytes.Trim(encoded, spaces)) == 0 {
		return nil
	}
	decoder, err := filter.NewFilter(name, parameters, maxStream)
	if err != nil || !slices.Contains(filter.List(), name) {
		r.fault = errBroken
		return nil
	}
	source, err := decoder.Decode(bytes.NewReader(encoded))
	switch {
	case errors.Is(err, filter.ErrDecodeLimitExceeded):
		panic(stop{errLargeStream})
	case err != nil:
		// It may have expanded this far before it failed.
		const bestRatio = 1000
		r.charge(min(maxStream, bestRatio*min(len(encoded), maxStream/bestRatio)))
		r.fault = errBroken
		return nil
	}
	decoded, _ := io.ReadAll(source) // from memory
	r.charge(len(decoded))
	return decoded
}
