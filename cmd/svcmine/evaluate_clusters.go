package main

type clustersCmd struct{}
