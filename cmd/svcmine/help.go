package main

import (
	"errors"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"
)

const description = `Find, recommend, group and match web services.

Examples:

	svcmine demo
	svcmine build --services services.csv --compositions mashups.csv -o apis.model
	svcmine search apis.model "show concerts on a map"`

// tidyFlags makes the help of every flag read alike: N stands for a whole
// number and X for any other, and the default ends the text.
func tidyFlags(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		flag, ok := node.(*kong.Flag)
		if !ok || flag.IsBool() {
			return next(nil)
		}
		if flag.Default != "" && !strings.Contains(flag.Help, "(default") {
			flag.Help = strings.TrimSuffix(flag.Help, ".") + " (default: " + flag.Default + ")."
		}
		if flag.PlaceHolder == "" {
			flag.PlaceHolder = placeholder(flag.Target.Type())
		}
		return next(nil)
	})
}

func placeholder(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		return placeholder(t.Elem())
	case reflect.Int, reflect.Uint64:
		return "N"
	case reflect.Float64:
		return "X"
	}
	return "NAME"
}

// commandOf returns the command whose help answers a wrong call.
func commandOf(call *kong.Context, err error) string {
	if wrong, ok := errors.AsType[*kong.ParseError](err); ok {
		call = wrong.Context
	}
	if call != nil && call.Selected() != nil {
		return call.Selected().FullPath()
	}
	return "svcmine"
}
