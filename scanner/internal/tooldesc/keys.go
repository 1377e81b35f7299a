package tooldesc

import (
	"bytes"
	"slices"
)

// These tests know what the usual formats and libraries call the parts of a tool.
// They run for every key of a file, so they allocate nothing.

func isAnyOf(name []byte, spellings ...string) bool {
	return slices.ContainsFunc(spellings, func(s string) bool { return len(s) == len(name) && bytes.EqualFold(name, []byte(s)) })
}

func endsWith(name []byte, suffix string) bool {
	return len(name) >= len(suffix) && isAnyOf(name[len(name)-len(suffix):], suffix)
}

func isDescriptionKey(key []byte) bool {
	return endsWith(key, "description") || isAnyOf(key, "desc", "description_for_model", "__doc__")
}

func isNameKey(key []byte) bool { return isAnyOf(key, "name", "tool", "toolname", "tool_name") }

func mentionsTool(key []byte) bool { return len(key) >= 4 && isAnyOf(key[:4], "tool") }

func isSchemaKey(key []byte) bool {
	return isAnyOf(key, "inputschema", "input_schema", "parameters", "args_schema")
}

// isOptionalKey is true for what else a tool may have, beside a name, a description and a schema.
func isOptionalKey(key []byte) bool {
	return isAnyOf(key, "title", "type", "annotations", "arguments", "outputschema", "server", "server_name")
}

func isToolListKey(key []byte) bool {
	return endsWith(key, "tools") || endsWithTool(key) || isAnyOf(key, "function", "functions", "functiondeclarations", "function_declarations", "toolspec")
}

func endsWithTool(name []byte) bool { return endsWith(name, "tool") }

// isRegistration is true for a function that makes a tool, as tool, registerTool
// and NewTool do, and false for one that uses a tool.
func isRegistration(callee []byte) bool {
	isUse := len(callee) >= 4 && isAnyOf(callee[:4], "call", "exec", "invo", "find", "runt", "run_", "gett", "get_")
	makesTool := endsWithTool(callee) && !isUse
	return makesTool || isAnyOf(callee, "from_function", "NewToolWithRawSchema")
}

// marksTool is true for a base class, an attribute or a call that makes a tool whose descriptions stand elsewhere.
func marksTool(name []byte) bool { return isAnyOf(name, "BaseTool", "McpServerTool", "AddTool") }

func isDescribingCall(callee []byte) bool {
	return isAnyOf(callee, "describe", "Description", "WithDescription")
}

// isTextHelper is true for a function that returns its text, tidied or filled in.
func isTextHelper(callee []byte) bool {
	return isAnyOf(callee, "dedent", "cleandoc", "Sprintf", "TrimSpace", "t", "__")
}

// isToolSchemaKey leaves out "parameters", which the specifications of web services and much else have too.
func isToolSchemaKey(key []byte) bool {
	return isAnyOf(key, "inputschema", "input_schema", "outputschema")
}

func holdsTool(name []byte) bool {
	return bytes.Contains(name, []byte("TOOL")) || bytes.Contains(name, []byte("Tool")) || mentionsTool(name)
}

func isTableOfDescriptions(key []byte) bool { return endsWith(key, "descriptions") && holdsTool(key) }

// isSentence tells words for a model from a name, a pattern or an address.
func isSentence(spelled []byte) bool {
	return len(spelled) >= shortestMember && bytes.Count(spelled, []byte(" ")) > 4
}

const instructingCall = "WithInstructions"

func isInstructionsKey(key []byte) bool { return isAnyOf(key, "instructions") }

func makesServer(callee []byte) bool {
	return isAnyOf(callee, "FastMCP", "Server", "McpServer", "ServerOptions", "ServerInfo", "InitializationOptions")
}
