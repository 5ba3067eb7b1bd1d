#embed __FILE__ unknown(1)
#embed __FILE__ limit(-1)
#embed "missing.bin"
