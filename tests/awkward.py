"""Tables that are hard on a chart, a solver or an escape, for the random walks."""

HOSTILE = ["=1+1", "<img src=x onerror=alert(1)>", "![](http://127.0.0.1:9/a.png) %{y} $x$ :smile:"]

TABLES = {
    "two rows": "x,y\n1,2\n2,5\n",
    "one row": "x,y\n1,2\n",
    "flat": "x,y\n1,4\n2,4\n3,4\n",
    "zeros": "x,z,y\n1,0,0\n2,0,0\n3,0,0\n",
    "perfect": "x,y\n1,2\n2,4\n3,6\n4,8\n",
    "words": "a,b\nred,tall\nblue,short\nred,short\n",
    "wide": "a,b,c,d,y\n1,2,3,9,1\n2,1,7,4,3\n5,5,1,0,2\n",
    "copies": "c,f,k,y\n10,50,1,3\n15,59,1,5\n20,68,1,6\n25,77,1,9\n",
    "huge": "t,tiny,y\n1700000000,1e-15,3e15\n1700000060,3e-15,5e15\n1700000120,2e-15,6e15\n1700000180,9e-15,9e15\n",
    "dates": "day,kind,ok,y\n2020-01-01,a,yes,-1\n2020-02-01,b,no,?\n2020-03-05,a,no,4\n1960-04-01,c,yes,0\n"
    "2021-04-01,b,yes,7\nTotal,,,10\n",
    "hostile": ",".join(HOSTILE) + "\n1,<b>,2\n2,</script>,5\n3,<b>,5\n5,</script>,9\n",
}
