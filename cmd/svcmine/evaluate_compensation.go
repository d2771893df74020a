package main

type compensationCmd struct{}
