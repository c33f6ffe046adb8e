#!/bin/sh
# Makes the media that these projects name, in the current folder. Every format is lossless.
set -eu
bit='255*mod(floor(N/pow(2,floor(X/32))),2)'
ffmpeg -v error -f lavfi -i "color=s=160x96:r=10:d=2,format=gbrp,geq=r='$bit':g='2*Y':b=128" \
    -f lavfi -i "aevalsrc='0.4*sin(2*PI*440*t)*lt(t,1.5)':s=48000:d=2" -c:v ffv1 -c:a pcm_s16le bars.mkv
ffmpeg -v error -f lavfi -i "color=s=32x32,format=gbrp,geq=r='255*gte(X,16)':g='255*lt(Y,16)':b='4*X*gte(Y,16)'" \
    -frames:v 1 tile.png
ffmpeg -v error -f lavfi -i "aevalsrc='0.3*sin(2*PI*1000*t)':s=48000:d=1" tone.wav
