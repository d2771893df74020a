// Package spec is the one tree into which WSDL, OpenAPI and MCP documents are
// read: a service has operations, an operation has an input and an output, and
// these have fields, which have fields of their own.
//
// Fields of one type share one [*Type], so a tree is as large as its document,
// and a recursive schema points back at itself. Visit fields with
// [Service.Fields], which gives each once, or [Type.Expand], which unfolds them
// within bounds. A tree must not be changed once a catalogue or a model holds it.
//
// The readers are the packages below this one; spec/loader chooses among them.
package spec

// Service is what one document describes.
type Service struct {
	Name        string
	Description string
	Version     string // The service's own version, where the document gives one.
	Format      Format
	Operations  []Operation // In the document's order.
	// Excerpt marks one operation cut from a service by [Service.Split]. Name and
	// Description are then the whole service's, and only its context.
	Excerpt bool
}

// Format names the language of a document.
type Format string

// The formats that are read.
const (
	WSDL11   Format = "WSDL 1.1"
	WSDL20   Format = "WSDL 2.0"
	OpenAPI2 Format = "OpenAPI 2"
	OpenAPI3 Format = "OpenAPI 3"
	MCP      Format = "MCP"
)

// Operation is one thing that a service can be asked to do.
type Operation struct {
	// Name is "GET /path" in OpenAPI, the operation's name in WSDL and the tool's
	// in MCP. It may repeat within a service.
	Name        string
	Alias       string // OpenAPI's operationId.
	Summary     string
	Description string
	Tags        []string // OpenAPI's tags, or the name of the WSDL interface.
	Concepts    []string // The URIs of its SAWSDL modelReference, and its interface's.
	Imported    bool     // Declared in a WSDL file that the service's own imports.
	// Input and Output hold the fields of the request and of a successful reply.
	// Either may be nil.
	Input, Output *Type
}

// Field is a named value: a parameter, a message part, an element, an attribute
// or a property.
type Field struct {
	Name        string
	Description string
	Concepts    []string // The URIs of its SAWSDL modelReference.
	Type        *Type    // Nil when the document gives none, or it cannot be found.
}

// Type is the shape of a value.
type Type struct {
	Name        string // Empty for an anonymous or built-in type.
	Description string
	Kind        Kind
	Concepts    []string // The URIs of its SAWSDL modelReference.
	Fields      []Field
	// Includes lists the types whose fields are also this type's: a base type, a
	// group, the branches of allOf, anyOf and oneOf, or an array's items.
	Includes []*Type
}

// Kind is the broad class of a [Type], the same in every format.
type Kind uint8

// The kinds of type. Dates and binary data are strings; integers are numbers.
const (
	Any Kind = iota
	String
	Number
	Boolean
	Object
	Array
)

var kindNames = [...]string{"any", "string", "number", "boolean", "object", "array"}

// String returns the kind's name in JSON Schema, or "any".
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		k = Any
	}
	return kindNames[k]
}
