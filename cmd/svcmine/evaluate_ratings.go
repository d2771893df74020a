package main

type ratingsCmd struct{}
