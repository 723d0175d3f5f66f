"""A short whole match of each game: its seed, its actions and its ending."""

# On these seeds, with the words "first" and "second", both players help the first seat to a quick win.
SCRIPTS = {
    "otrixx": (
        355,
        "W place a1 WP;P move a1 b1;W place a1 WP;P place c1 WP;P place d1 PW;W place e1 WP;P place f1 WP;"
        "W place g1 WP;P move g1 h1;W flip d1;P place g1 WP;W place i1 WP",
        "Three tiles in a line.",
    ),
    "ditic": (
        82,
        "B lay 0,1 KBWR;R lay 1,0 WRBK;B lay -1,0 KRWB;R lay 0,-1 BWKR;B lay 0,2 RWBK;R lay 1,2 BRKW;"
        "B lay 2,0 RKBW;R lay 2,1 BWKR;B lay -1,-1 BKRW;R lay -1,2 KRWB;B lay 2,-1 BKWR;R lay 2,2 RWBK;"
        "R draw;R lay -1,1 KBRW;B lay 1,-1 KWRB;R draw;R lay 1,1 KWRB;R step 0,0 1,0;R step 0,2 1,2;"
        "B lay -2,-1 RKWB;R step 1,0 2,0;B lay -3,-1 RBKW;R step 1,2 2,2;B lay -4,-1 RBKW;R step 2,0 2,1;"
        "B lay -5,-1 RKBW;R step 2,1 2,2",
        "Two 5s merged into a 6.",
    ),
}
