package main

type matchesCmd struct{}
