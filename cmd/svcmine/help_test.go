package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	listedCommand = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  +[A-Z]`)
	exampleCall   = regexp.MustCompile(`(?m)^ {4}svcmine (.*)`)
	shellWord     = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
)

func TestEveryCommandsHelpHasExamplesThatParse(t *testing.T) {
	commands := []string{""}
	for i := 0; i < len(commands); i++ {
		help := succeed(t, append(strings.Fields(commands[i]), "--help")...)
		if _, list, ok := strings.Cut(help, "\nCommands:"); ok {
			for _, match := range listedCommand.FindAllStringSubmatch(list, -1) {
				commands = append(commands, match[1])
			}
		}
		assert.NotRegexp(t, `=(U?INT|FLOAT|STRING)|\$\{`, help)
		examples := exampleCall.FindAllStringSubmatch(help, -1)
		assert.NotEmpty(t, examples, commands[i])
		for _, example := range examples {
			args := shellWord.FindAllString(example[1], -1)
			_, err := newParser(&commandLine{}, args[0]).Parse(args)
			require.NoError(t, err, example[0])
		}
	}
	require.Subset(t, commands, []string{"demo", "inspect", "build", "search", "complete", "match", "update", "cluster", "report", "evolution", "evaluate ranking"})
}

func TestWaysToAskForHelp(t *testing.T) {
	assert.Equal(t, succeed(t, "--help"), succeed(t))
	assert.Equal(t, succeed(t, "--help"), succeed(t, "help"))
	assert.Equal(t, succeed(t, "search", "-h"), succeed(t, "help", "search"))
	assert.Regexp(t, `--top=N +The most hits for each query \(default: 10\)`, succeed(t, "help", "search"))
}

func TestVersion(t *testing.T) {
	assert.Regexp(t, `^svcmine \S+\n$`, succeed(t, "version"))
	version = "v1.2.3"
	defer func() { version = "" }()
	assert.Equal(t, "svcmine v1.2.3\n", succeed(t, "--version"))
}
