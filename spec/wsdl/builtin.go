package wsdl

import (
	"encoding/xml"
	"strings"

	"github.com/svcmine/svcmine/spec"
)

// builtInSpace reports whether a namespace is known without reading its schema.
func builtInSpace(space string) bool {
	switch strings.TrimSuffix(space, "/") {
	case "http://www.w3.org/2001/XMLSchema", "http://www.w3.org/2000/10/XMLSchema", "http://www.w3.org/1999/XMLSchema",
		"http://schemas.xmlsoap.org/soap/encoding", "http://www.w3.org/2003/05/soap-encoding",
		"http://schemas.xmlsoap.org/wsdl", "http://www.w3.org/XML/1998/namespace", "http://xml.apache.org/xml-soap":
		return true
	}
	return false
}

// builtIns gives the kind of each type of XML Schema, of its drafts, of SOAP
// encoding and of Apache Axis.
var builtIns = func() map[string]spec.Kind {
	kinds := map[string]spec.Kind{}
	for kind, names := range map[spec.Kind]string{
		spec.Any:     "anyType anySimpleType anyAtomicType ur-type Element Document",
		spec.Boolean: "boolean",
		spec.Number: `decimal float double integer nonPositiveInteger negativeInteger long int short byte
			nonNegativeInteger unsignedLong unsignedInt unsignedShort unsignedByte positiveInteger`,
		spec.String: `string normalizedString token language Name NCName NMTOKEN NMTOKENS ID IDREF IDREFS ENTITY ENTITIES
			QName NOTATION anyURI base64Binary hexBinary duration dateTime dateTimeStamp time date gYearMonth gYear
			gMonthDay gDay gMonth yearMonthDuration dayTimeDuration timeInstant uriReference binary base64 DataHandler`,
		spec.Object: "Struct Map",
		spec.Array:  "Array Vector",
	} {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
}()

func isBuiltIn(class string, name xml.Name) bool {
	_, known := builtIns[name.Local]
	return class == "type" && known && builtInSpace(name.Space) && !strings.Contains(name.Space, "/wsdl")
}
