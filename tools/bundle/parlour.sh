#!/bin/sh
# Starts Parlour with the Python beside this file, also through a link to it.
self=$0
if [ -L "$self" ]; then self=$(readlink -f "$self"); fi
case $self in */*) ;; *) self=./$self ;; esac
exec "${self%/*}/runtime/python" -m game "$@"
