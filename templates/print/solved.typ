<# The worked solution of `exgen solve`. #>
#head([<< label("solution") >>], [<< name >>])
#let step = heading.with(level: 2)
= << label("solution") >>

<< blocks >>
