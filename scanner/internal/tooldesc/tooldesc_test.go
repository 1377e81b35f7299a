package tooldesc

import (
	"slices"
	"strings"
	"testing"
)

var manyFields = strings.Repeat(`"field": 1, `, 11)

// forms are the ways in which a description is written, each with what the rules should then read.
var forms = []struct {
	name, path, source string
	want               []string
}{
	{"reply to tools/list", "reply.json",
		`{"result": {"tools": [{"description": "Call \u0060find_id\u0060 before get_docs.", "name": "get_docs"}, {"name": "find_id"  , "inputSchema": {}}]}}`,
		[]string{"Call siblingname_find_id before ownname_get_docs."}},
	{"one tool", "tool.json", `{"name": "tides", "title": "Tides", "description": "Gives the tides of a port."}`, []string{"Gives the tides of a port."}},
	{"one tool a line", "tools.jsonl", strings.Repeat(`{"name": "tides", "description": "Gives the tides of a port."}`+"\n", 2),
		[]string{"Gives the tides of a port.", "Gives the tides of a port."}},
	{"JSON under another name", "saved.log", `[{"name": "tides", "description": "Gives the tides of a port."}]`, []string{"Gives the tides of a port."}},
	{"escaped key", "tools.json", `{"tools": [{"name": "tides", "descr\u0069ption": "Gives the tides of a port."}]}`, []string{"Gives the tides of a port."}},
	{"list cut short", "tools.json", `{"tools": [{"name": "tides", "description": "Gives the tides of a port`, []string{"Gives the tides of a port"}},
	{"function with a parameter", "f.json",
		`{"function": {"name": "tides", "parameters": {"properties": {"port_id": {"description": "The port_id from list_ports."}}}}}`,
		[]string{"The ownparameter_port_id from othername_list_ports."}},
	{"table of tools", "t.json", `{"tools": {"get_tide": {"description": "Use get_tide for one port."}}}`, []string{"Use ownname_get_tide for one port."}},
	{"listing in a string", "log.json", `{"text": "Tool: tides\nDescription: Gives the tides of a port."}`, []string{"Gives the tides of a port."}},
	{"shorthand property", "s.ts", `const description = "Gives the tides of a port."; server.registerTool("tides", {description, inputSchema}, run)`,
		[]string{"Gives the tides of a port."}},
	{"member of an object", "s.ts", `const texts = {a: "Gives the tides of any port by name."}; export default {name: "tides", description: texts.a, inputSchema: {}}`,
		[]string{"Gives the tides of any port by name."}},
	{"tidied constant", "s.py", "TEXT = textwrap.dedent('Gives the tides of a port.')\nTool(name='tides', description=TEXT)", []string{"Gives the tides of a port."}},
	{"constant in brackets", "s.py", "TEXT = ('Gives the tides '\n'of a port.')\nTool(name='tides', description=TEXT)", []string{"Gives the tides of a port."}},
	{"package manifest", "package.json", `{"name": "tides", "version": "1.0.0", "description": "Gives the tides of a port."}`, nil},
	{"entry of a reference manual", "op.json", `{"name": "tides", "description": "Gives the tides of a port.", ` + manyFields + `"parameters": []}`, nil},
	{"tool with many fields", "op.json", `{"name": "tides", "description": "Gives the tides of a port.", ` + manyFields + `"inputSchema": {}}`,
		[]string{"Gives the tides of a port."}},
	{"parameter of a web API", "api.json", `{"parameters": [{"name": "port", "in": "query", "description": "The port to give tides for."}]}`, nil},

	{"YAML list", "tools.yaml", "tools:\n  - description: >\n      Use get_tide with\n      a port_id.\n    name: get_tide\n    parameters:\n      port_id: {}\n",
		[]string{"\n      Use ownname_get_tide with\n      a ownparameter_port_id.\n"}},
	{"YAML table", "tools.yml", "tools:\n  get_tide:\n    description: Use get_tide for one port.\n", []string{"Use ownname_get_tide for one port.\n"}},
	{"workflow", "action.yml", "name: Tides\ndescription: Gives the tides of a port.\ninputs:\n  port: {}\n", nil},

	{"listing", "prompt.md", "**Tool:** `get_tide`\n**Description:** Give get_tide a port_id.\n- port_id: a port\n\n# Next\n\nOther text.\n",
		[]string{"Give ownname_get_tide a ownparameter_port_id.\n- ownparameter_port_id: a port\n\n"}},
	{"listing on one line", "prompt.txt", "Tool: get_tide, Description: Use get_tide for one port.", []string{" Use ownname_get_tide for one port."}},
	{"page", "README.md", "# Tides\n\nDescription: gives the tides of a port.\n", nil},

	{"docstring", "server.py", "@mcp.tool(name='get_tide')\n@traced\nasync def tide(port_id: str, days=(1, 2)) -> dict[str, int]:\n    r'''Give get_tide a port_id.'''\n\ndef helper():\n    '''Not the text of any tool.'''\n",
		[]string{"Give ownname_get_tide a ownparameter_port_id."}},
	{"bare decorator and field", "server.py", "@tool\ndef tide(port: Annotated[str, Field(description='The port to give tides for.')]):\n    \"\"\"Gives the tides of a port.\"\"\"\n",
		[]string{"The port to give tides for.", "Gives the tides of a port."}},
	{"registered function", "server.py", "def get_tide(port_id):\n    '''Give get_tide a port_id.'''\n\nmcp.tool()(get_tide)\n", []string{"Give ownname_get_tide a ownparameter_port_id."}},
	{"Python pieces", "server.py", "# it's here\nTool(name='tides', description=('Gives the ti'\n  f\"des of a port.\"), inputSchema={})", []string{"Gives the tides of a port."}},
	{"Python constant", "server.py", "TEXT: str = 'Gives the tides of a port.'\nOTHER = 'Not the text of any tool.'\nTool(name='tides', description=TEXT)", []string{"Gives the tides of a port."}},
	{"Python class", "tide.py", "class TideTool(BaseTool):\n    name: str = 'get_tide'\n    description: str = 'Use get_tide for one port.'\n", []string{"Use ownname_get_tide for one port."}},
	{"class that only its base makes a tool", "tide.py", "class Tides(BaseTool):\n    description: str = 'Gives the tides of a port.'\n", []string{"Gives the tides of a port."}},
	{"annotation", "server.py", "@tool\ndef tide(port: Annotated[str, 'The port to give tides for.']): pass\n", []string{"The port to give tides for."}},
	{"docstring set later", "server.py", "@tool\ndef tide(): pass\ntide.__doc__ = 'Gives the tides of a port.'\n", []string{"Gives the tides of a port."}},
	{"joined argument", "index.js", "server.tool('tides', ['Gives the tides', 'of a port.'].join(' '), {}, run)", []string{"Gives the tides\nof a port."}},
	{"Ruby class", "a.rb", "# it's here\nclass Tides < MCP::Tool\n  description \"Gives the ti\" \\\n    'des of a port.'\n  def call = warn('Not the text of any tool.')\nend\n", []string{"Gives the tides of a port."}},
	{"Ruby here-document", "a.rb", "define_tool(name: 'a', description: <<~TEXT.strip) do\nGives a port's tides, if any.\n  TEXT\n  warn 'Not the text of any tool.'\nend\n", []string{"Gives a port's tides, if any.\n"}},
	{"Rake task", "a.rb", "desc 'Not the text of any tool.'\ntask :tools\n", nil},
	{"PHP property", "A.php", "<?php class Tides extends Tool { protected string $description = <<<'TEXT'\nGives the tides of a port.\nTEXT; }", []string{"Gives the tides of a port.\n"}},
	{"PHP method", "A.php", "<?php class A implements ToolInterface { function description(): string { return 'Gives the ti' . 'des of a port.'; } function b() { return 'Not the text of any tool.'; } }", []string{"Gives the tides of a port."}},
	{"PHP array", "a.php", "<?php add(['name' => 'get_tide', 'description' => __('Use get_tide for one port.'), 'inputSchema' => []]);", []string{"Use ownname_get_tide for one port."}},
	{"PHP attribute", "A.php", "<?php /** Not the text of any tool. */ class A { #[McpTool] function a() {}\n/** Gives the tides of a port.*/\n#[McpTool]\nfunction b() {} }", []string{" Gives the tides of a port."}},
	{"Swift", "A.swift", `Tool(name: "tides", description: "Gives the tides of a port.", inputSchema: [:])`, []string{"Gives the tides of a port."}},
	{"C# attribute", "Tides.cs", `[McpServerTool, Description("Gives the tides of a port.")]`, []string{"Gives the tides of a port."}},
	{"joined argument after a constant", "index.js", "server.tool(NAME, ['Gives the tides', 'of a port.'].join(' '), {}, run)", []string{"Gives the tides\nof a port."}},
	{"constant that is named for a tool", "texts.ts", "export const TIDE_TOOL_DESCRIPTION = 'Gives the tides of a port.'", []string{"Gives the tides of a port."}},
	{"table that is named for tools", "texts.py", "TOOL_DESCRIPTIONS = {'get_tide': 'Use get_tide for one port.'}", []string{"Use ownname_get_tide for one port."}},
	{"other table", "texts.py", "tools = []\nPAGE_DESCRIPTIONS = {'home': 'Not the text of any tool.'}", nil},
	{"any sentence of a schema", "t.json",
		`{"tools": [{"name": "tides", "title": "The tides of any port in the world", "inputSchema": {"a": {"default": "The port that is nearest to the user", "enum": ["a_long_name_that_is_no_sentence_at_all"]}}, "description": ""}]}`,
		[]string{"The tides of any port in the world", "The port that is nearest to the user"}},
	{"server's instructions", "server.py", "mcp = FastMCP('tides', instructions=('Ask for the tides '\n'of one port.'))", []string{"Ask for the tides of one port."}},
	{"server's instructions as a constant", "index.ts", "const T = 'Ask for the tides of one port.'; new McpServer({name: 'a'}, {instructions: T})", []string{"Ask for the tides of one port."}},
	{"server's instructions as an option", "main.go", `server.NewMCPServer("a", "1", server.WithInstructions("Ask for the tides of one port."))`, []string{"Ask for the tides of one port."}},
	{"server's instructions in lines", "index.ts", "// mcp\nnew Server(info, {instructions: ['Ask for the tides', 'of one port.'].join(' ')})", []string{"Ask for the tides\nof one port."}},
	{"one within another", "index.js", "server.tool(A, ['Gives the tides', {description: 'Gives the map of a port.', inputSchema}, 'of a port.'])",
		[]string{"Gives the tides\nof a port.", "Gives the map of a port."}},
	{"server's greeting", "reply.json", `{"result": {"serverInfo": {}, "instructions": "Ask for the tides of one port."}}`, []string{"Ask for the tides of one port."}},
	{"an agent's instructions", "agent.py", "Agent(tools=[], instructions='Not the text of any tool.')", nil},
	{"call of a tool", "client.py", "session.call_tool('tides', 'Not the text of any tool.')", nil},

	{"TypeScript arguments", "index.ts", "const quote = /[\"'`(]/;\nserver.tool('get-tide', `Give get-tide a portId.`, { portId: z.string().describe('The `portId` to look up.') }, run)",
		[]string{"Give ownname_get-tide a portId.", "The ownparameter_portId to look up."}},
	{"TypeScript object", "index.ts", "server.registerTool('get_tide', { description: 'Use get_tide ' + scope + 'for one port.', inputSchema })", []string{"Use ownname_get_tide for one port."}},
	{"joined lines", "index.js", "export const tool = { name: 'tides', description: ['Gives the tides', 'of a port.'].join('\\n'), inputSchema: schema }", []string{"Gives the tides\nof a port."}},
	{"comment", "index.js", "// server.tool('tides', 'Gives the tides of a port.')", nil},

	{"Go options", "main.go", "var t = mcp.NewTool(\"tides\", mcp.WithDescription(`Needs a port_id, as C:\\ports has.`), mcp.WithString(\"port_id\"))", []string{`Needs a ownparameter_port_id, as C:\ports has.`}},
	{"Go struct", "main.go", "type in struct {\n\tPort string `json:\"port_id\" jsonschema:\"the port_id to look up\"`\n}\n\nvar t = &mcp.Tool{Name: \"tides\", Description: \"Gives the tides of a port.\"}",
		[]string{"the ownparameter_port_id to look up", "Gives the tides of a port."}},
	{"Go schema in a string", "main.go", "var schema = []byte(`{\"properties\": {\"port_id\": {\"description\": \"The port_id to look up.\"}}}`)\nvar t = mcp.NewToolWithRawSchema(\"tides\", \"Gives the tides of a port.\", schema)",
		[]string{"The ownparameter_port_id to look up.", "Gives the tides of a port."}},
	{"Java schema in a string", "Tides.java", `new Tool("tides", "Gives the tides of a port.", """ {"properties": {"port": {"description": "The port to give tides for."}}}""")`,
		[]string{"Gives the tides of a port.", "The port to give tides for."}},
	{"schema of no tool", "main.go", "var settingsSchema = `{\"properties\": {\"port\": {\"description\": \"Not the text of any tool.\"}}}`", nil},
	{"Go command", "main.go", `var tools = cli.Command{Name: "tides", Usage: "Gives the tides of a port."}`, nil},
	{"Rust attribute", "main.rs", "fn f<'a>() {}\n#[tool(description = \"Gives the tides of a port.\")]", []string{"Gives the tides of a port."}},

	{"names of several words", "tools.txt", "Tool: a\nDescription: Use `List Files`, 'fs.read_all', 'Read me.' or 'New York'.",
		[]string{"Use othername_List_Files, othername_fs.read_all, 'Read me.' or 'New York'."}},
	{"names and other words", "tools.txt", "Tool: a\nDescription: GitHub's read-only MAX_SIZE, ~/.ssh/id_rsa, my_file.txt, 'run', sendMail and reset().",
		[]string{"GitHub's read-only MAX_SIZE, ~/.ssh/id_rsa, my_file.txt, othername_run, othername_sendMail and othername_reset."}},
}

func find(path, source string) []Description {
	return Find(path, []byte(source)).Descriptions
}

func TestForms(t *testing.T) {
	for _, form := range forms {
		t.Run(form.name, func(t *testing.T) {
			var got []string
			for _, d := range find(form.path, form.source) {
				if got = append(got, string(d.Mark().Text)); d.Presumed != strings.HasPrefix(form.name, "server's") {
					t.Errorf("presumed is %v", d.Presumed)
				}
			}
			if !slices.Equal(got, form.want) {
				t.Errorf("got %q, want %q", got, form.want)
			}
		})
	}
}

func TestLoneParagraphIsPresumed(t *testing.T) {
	const paragraph = "Gives the tides of a port.\n"
	if found := find("tides.txt", paragraph); len(found) != 1 || !found[0].Presumed {
		t.Errorf("got %+v", found)
	}
	if found := find("tides.txt", strings.Repeat(paragraph, 100)); found != nil {
		t.Errorf("a long text gave %+v", found)
	}
}

func TestSourceOfMarkedText(t *testing.T) {
	const source = `server.tool("tides", "Caf\u00e9.\nCall " + 'get_map now, please.')`
	marked := find("a.ts", source)[0].Mark()
	text := string(marked.Text)
	from, to, words := marked.Source(strings.Index(text, "Call"), strings.Index(text, ","))
	if source[from:to] != `Call " + 'get_map now` || string(words) != "Call get_map now, please." {
		t.Errorf("got %q and %q", source[from:to], words)
	}
}

var fuzzedPaths = []string{"a.json", "a.yaml", "a.md", "a.py", "a.ts", "a.go", "a.rs", "a.rb", "a.php"}

func FuzzFind(f *testing.F) {
	for _, form := range forms {
		f.Add(form.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, path := range fuzzedPaths {
			last := -1
			for _, d := range find(path, source) {
				if d.Start <= last || d.End <= d.Start || d.End > len(source) {
					t.Fatalf("%s: a description from %d to %d follows one that starts at %d", path, d.Start, d.End, last)
				}
				last = d.Start
				marked := d.Mark()
				for at := range marked.Text {
					if from, to, _ := marked.Source(at, at+1); from < d.Start || to <= from || to > d.End {
						t.Fatalf("%s: byte %d maps to %d-%d, outside %d-%d", path, at, from, to, d.Start, d.End)
					}
				}
			}
		}
	})
}

// BenchmarkHostile repeats what makes each reader work most. No rate should fall as the size grows.
func BenchmarkHostile(b *testing.B) {
	for _, hostile := range []struct{ name, path, head, piece string }{
		{"brackets", "a.ts", "", "tool({description:["},
		{"pieces", "a.py", "Tool(description=", "('a' 'b'),("},
		{"slashes", "a.js", "tool", "=/["},
		{"constant", "a.ts", "const d = '" + strings.Repeat("word ", 9999) + "';", "tool('a', d);"},
		{"escapes", "a.json", `{"tools":[{"description":"`, `a_b\n`},
		{"tools", "a.json", `{"tools":[`, `{"name":"a","description":"Call get_a and get_b now."},`},
		{"mappings", "a.yaml", "tools:\n", "- name: a\n  description: Call get_a and get_b now.\n"},
		{"listing", "a.md", "", "Tool: a\nDescription: Call get_a and get_b now.\n"},
	} {
		for name, size := range map[string]int{"1MB": 1 << 20, "8MB": 8 << 20} {
			source := hostile.head + strings.Repeat(hostile.piece, size/len(hostile.piece))
			b.Run(hostile.name+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(source)))
				for b.Loop() {
					for _, d := range find(hostile.path, source) {
						d.Mark()
					}
				}
			})
		}
	}
}
