"""The sparring phantom, which answers a solo player now and then as an opponent might."""
