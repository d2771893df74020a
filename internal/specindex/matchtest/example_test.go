package matchtest_test

import (
	"fmt"

	"github.com/svcmine/svcmine/internal/specindex/matchtest"
)

func Example() {
	fmt.Println(len(matchtest.Sample().IDs()), len(matchtest.Judgments()), matchtest.Spec("sms/gateway.wsdl").Name)
	// Output: 10 10 SmsGateway
}
