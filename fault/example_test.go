package fault_test

import (
	"errors"
	"fmt"

	"github.com/svcmine/svcmine/fault"
)

func Example() {
	var err error = &fault.FileError{
		File: "services.csv",
		Line: 7,
		Err:  fault.Errorf(fault.ErrValue, "id %q is repeated", "stripe"),
	}
	fmt.Println(err)
	fmt.Println(errors.Is(err, fault.ErrValue), errors.Is(err, fault.ErrEmpty))
	if place, ok := errors.AsType[*fault.FileError](err); ok {
		fmt.Println(place.Line)
	}
	// Output:
	// services.csv:7: id "stripe" is repeated
	// true false
	// 7
}

func ExampleFileError() {
	cause := errors.New("no header")
	fmt.Println(&fault.FileError{File: "a.csv", Err: cause})
	fmt.Println(&fault.FileError{Line: 3, Err: cause})
	fmt.Println(&fault.FileError{Err: cause})
	// Output:
	// a.csv: no header
	// line 3: no header
	// no header
}
